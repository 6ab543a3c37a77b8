"""Which tumours carry an alteration of which gene."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from pancanet.figures.labels import name_ticks, nothing_to_draw, side_legend
from pancanet.figures.style import BLUE, GREEN, RED

# Each alteration's colour and height. Mutations are narrow, so that they show on top of a copy-number change.
MARKS = {"amplified": (RED, 0.8), "deleted": (BLUE, 0.8), "mutated": (GREEN, 0.35)}


def oncoprint(axes: Axes, table: pd.DataFrame) -> None:
    """A long table of `sample`, `gene` and a yes/no column for each kind of alteration that was measured."""
    if table.empty:
        return nothing_to_draw(axes, "No sequenced tumour")
    kinds = [kind for kind in MARKS if kind in table]
    genes = list(dict.fromkeys(table["gene"]))
    wide = table.pivot(index="sample", columns="gene", values=kinds).astype(bool)
    wide = wide.sort_values([(kind, gene) for gene in genes for kind in reversed(kinds)], ascending=False)
    edges = np.arange(len(wide) + 1)
    for row, gene in enumerate(genes):
        axes.fill_between([0, len(wide)], row - 0.4, row + 0.4, color="#E6E6E6", linewidth=0)
        for kind in kinds:
            colour, height = MARKS[kind]
            half = wide[kind, gene].to_numpy() * height / 2
            axes.stairs(row + half, edges, baseline=row - half, fill=True, color=colour, linewidth=0)
    shares = table[kinds].any(axis=1).groupby(table["gene"]).mean()
    name_ticks(axes, "y", [f"{gene}  {shares[gene]:.0%}" for gene in genes])
    axes.set(xlim=(0, len(wide)), ylim=(len(genes) - 0.5, -0.5), xlabel=f"{len(wide):,} sequenced tumours")
    axes.spines["left"].set_visible(False)
    side_legend(axes, {kind.capitalize(): Patch(color=MARKS[kind][0]) for kind in kinds})
    return None
