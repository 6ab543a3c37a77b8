from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from pancanet.figures.bars import bars, forest
from pancanet.figures.distributions import boxes, histogram
from pancanet.figures.dots import dot_grid, enrichment_dots
from pancanet.figures.heatmap import heatmap
from pancanet.figures.network import draw_network
from pancanet.figures.scatter import lines, scatter, volcano
from pancanet.figures.style import new_figure
from pancanet.figures.survival import survival_curves
from pancanet.figures.venn import venn

# Read as a formula, these names would make matplotlib fail.
NAMES = [f"$\\no{i}$" for i in range(24)]
NUMBERS = ["x", "y", "p", "q", "fold", "overlap", "weight", "time", "hazard_ratio", "lower", "upper"]
TABLE = pd.DataFrame(np.random.default_rng(0).random((24, len(NUMBERS))), NAMES, NUMBERS).assign(
    term=NAMES, target=NAMES, regulator=NAMES[:3] * 8, sign=1, event=[0, 1] * 12
)
PLOTS = {
    "bars": lambda axes, table: bars(axes, table[["x", "y"]], "value"),
    "forest": forest,
    "boxes": lambda axes, table: boxes(axes, table, "regulator", "x", violin=True),
    "histogram": lambda axes, table: histogram(axes, table["x"], "x", marks={NAMES[0]: 0.5}),
    "enrichment": enrichment_dots,
    "dot_grid": lambda axes, table: dot_grid(axes, table, "regulator", "term", "x", "y", "y"),
    "heatmap": lambda axes, table: heatmap(axes, table[["x", "y"]], "value", annotate=".1f"),
    "network": lambda axes, table: draw_network(axes, table, values=table["x"]),
    "scatter": lambda axes, table: scatter(axes, table, "x", "y", hue="regulator", named=NAMES),
    "volcano": lambda axes, table: volcano(axes, table, "x"),
    "lines": lambda axes, table: lines(axes, table, "x", "y", hue="regulator"),
    "survival": lambda axes, table: survival_curves(axes, table, table["regulator"]),
}


@pytest.mark.parametrize("name", PLOTS)
def test_names_are_shown_as_typed_and_never_overlap(name):
    figure, axes = new_figure()
    PLOTS[name](axes, TABLE)
    FigureCanvasAgg(figure).draw()
    texts = [*axes.texts, *(axes.get_yticklabels() if axes.axison else [])]
    extents = [Text.get_window_extent(text) for text in texts if text.get_visible() and text.get_text()]
    assert extents
    assert not any(one.overlaps(other) for one, other in combinations(extents, 2))


@pytest.mark.parametrize("name", PLOTS)
def test_an_empty_table_says_so(name):
    _, axes = new_figure()
    PLOTS[name](axes, TABLE[:0])
    assert axes.texts[0].get_text().startswith("No")


def test_numbers_at_risk():
    _, axes = new_figure()
    outcome = pd.DataFrame({"time": [1, 2, 2, 5], "event": [1, 0, 1, 1]})
    survival_curves(axes, outcome, pd.Series(["all"] * 4))
    assert [text.get_text() for text in axes.texts[1:-1]] == ["4", "4", "3", "1", "1", "1"]


def test_venn_counts():
    counts = venn(new_figure()[1], {"a": "wxy", "b": "yz"})
    assert counts.to_numpy().tolist() == [[False, True, 1], [True, False, 2], [True, True, 1]]


def test_column_names_stay_apart_beside_long_row_names():
    figure, axes = new_figure(7.5, 4)
    table = TABLE[:9].assign(
        term=[f"{'long name ' * 6}{i}" for i in range(9)], gene=[f"GENE{i}" for i in range(9)]
    )
    dot_grid(axes, table, "gene", "term", "x", "y", "y")
    FigureCanvasAgg(figure).draw()
    assert all(label.get_rotation() > 0 for label in axes.get_xticklabels())


def test_every_stacked_bar_gets_its_note():
    _, axes = new_figure()
    bars(
        axes,
        pd.DataFrame({"a": [2, np.nan], "b": [np.nan, 3]}),
        "x",
        stacked=True,
        notes=pd.Series(["A", "B"]),
    )
    assert [(text.get_text(), text.xy[0]) for text in axes.texts] == [("A", 2), ("B", 3)]
