"""From a job's saved tables to its page's folder: the same tables, and each figure as PNG and PDF."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from pancanet.analyses.figure_data import FOLDER, read_arguments
from pancanet.analyses.page import SavedPage
from pancanet.data.io.files import PathLike

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def drawer(drawing: str) -> Callable[..., "Figure"]:
    """`aracne.support` is in report/drawings/aracne.py, and `papers.trannet.fig3a` in papers/trannet/drawings.py."""
    subject, _, function = drawing.rpartition(".")
    module = f"{subject}.drawings" if subject.startswith("papers.") else f"report.drawings.{subject}"
    return getattr(import_module(f"pancanet.{module}"), function)


def draw_page(tables: PathLike, folder: PathLike, simulated: bool) -> None:
    skipped = shutil.ignore_patterns(".*", FOLDER, "page.json", "*OUTDATED.txt")
    shutil.copytree(tables, folder, ignore=skipped, copy_function=_share, dirs_exist_ok=True)
    page = SavedPage.read(tables)
    for block in page.of_kind("figure"):
        from pancanet.figures.save import (
            save_figure,  # Many pages have no figure, and need not wait for matplotlib.
        )

        figure = drawer(block.drawing)(**read_arguments(block.arguments, Path(tables)))
        save_figure(figure, Path(folder, block.name), block.notes, simulated)
    page.write(folder)


def _share(source: str, copy: str) -> None:
    """The largest kinds of file are stored once. Not a TSV, which users save over, nor what gunzip would refuse."""
    with suppress(OSError):  # The two folders may lie on different disks.
        if source.endswith((".parquet", ".txt")):
            Path(copy).hardlink_to(source)
            return
    shutil.copy(source, copy)
