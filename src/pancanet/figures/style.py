"""The one look of every figure."""

from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

# Okabe and Ito's palette, which stays distinct under colour blindness.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY, YELLOW, BLACK = PALETTE = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#D55E00",
    "#CC79A7",
    "#56B4E9",
    "#F0E442",
    "#000000",
)
GREY = "#999999"
CONDITION_COLOURS = {"tumor": RED, "normal": BLUE}
SEQUENTIAL, DIVERGING = "viridis", "RdBu_r"

mpl.rcParams.update(
    {
        "axes.prop_cycle": cycler(color=PALETTE),
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlelocation": "left",
        "axes.titlesize": 10,
        "font.size": 8.5,
        "image.cmap": SEQUENTIAL,
        "legend.frameon": False,
        "pdf.fonttype": 42,
        "savefig.dpi": 150,
    }
)


def new_figure(width: float = 5.0, height: float = 3.6, rows: int = 1, columns: int = 1, **grid: Any) -> Any:
    """`(figure, axes)` as from `pyplot.subplots`, with sizes in inches, without pyplot's global state."""
    figure = Figure((width, height), layout="constrained")
    return figure, figure.subplots(rows, columns, **grid)
