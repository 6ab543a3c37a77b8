from pancanet.analyses.page import Page
from pancanet.report.drawing import draw_page


def test_large_files_are_stored_once_but_saving_over_a_table_leaves_the_job_s_own(tmp_path):
    names = ["activity.parquet", "network.txt", "table.tsv", "table.tsv.gz"]
    with Page(tmp_path / "tables", "Files", simulated=False) as page:
        for name in names:
            (page.folder / name).write_text(name)
    draw_page(page.folder, tmp_path / "page", simulated=False)
    assert [(tmp_path / "page" / name).read_text() for name in names] == names
    assert [(tmp_path / "page" / name).samefile(page.folder / name) for name in names] == [
        True,
        True,
        False,
        False,
    ]
