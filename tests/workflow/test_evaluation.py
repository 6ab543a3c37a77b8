import json


def test_evaluation_of_aracne_recovers_the_planted_truth(demo_results):
    blocks = json.loads((demo_results / "aracne/ALPHA/evaluation/page.json").read_text())["blocks"]
    recovered = [block for block in blocks if block["kind"] == "recovery"]
    assert len(recovered) == 4
    assert all(block["value"] > 2 * block["chance"] for block in recovered)
    assert not [block for block in blocks if block["kind"] == "left_out"]
