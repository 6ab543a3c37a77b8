"""Text in figures: names shown as they are, and labels that keep clear of each other."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator
from numpy.typing import ArrayLike

from pancanet.figures.style import CONDITION_COLOURS, GREY, PALETTE

SMALL = 7.0
LINE_POINTS = 1.2
"""A line of text's height, as a multiple of its font size."""


def plain(name: object, most: int = 60) -> str:
    """A name cut to `most` characters, with dollar signs kept from starting a formula."""
    text = str(name)
    return (text if len(text) <= most else f"{text[: most - 1]}…").replace("$", r"\$")


def p_text(p: float, symbol: str = "P") -> str:
    return f"{symbol} < 1e-300" if p < 1e-300 else f"{symbol} = {p:.2g}"


def minus_log10(p: ArrayLike) -> Any:
    """−log10 p, at most 300, so that a p-value that underflowed can still be drawn."""
    return -np.log10(np.maximum(p, 1e-300))


def nothing_to_draw(axes: Axes, reason: str = "Nothing to show") -> None:
    axes.text(0.5, 0.5, plain(reason, 90), ha="center", va="center", color=GREY, transform=axes.transAxes)
    axes.set_axis_off()


def group_colours(groups: Iterable[Any], chosen: Mapping[Any, Any] | None = None) -> dict[Any, Any]:
    """A colour for each distinct group, in order of appearance. `chosen` overrides."""
    names = list(dict.fromkeys(groups))
    many = colormaps["tab20"] if len(names) <= 20 else colormaps["turbo"].resampled(len(names))
    fixed = {**(CONDITION_COLOURS if set(names) <= set(CONDITION_COLOURS) else {}), **(chosen or {})}
    few = len(names) <= len(PALETTE)
    return {name: fixed.get(name, PALETTE[i] if few else many(i)) for i, name in enumerate(names)}


def side_legend(axes: Axes, handles: Mapping[Any, Any], title: str | None = None) -> None:
    """A legend to the right of the axes, where it hides no data. `handles` maps names to artists."""
    axes.legend(
        list(handles.values()),
        [plain(name, 40) for name in handles],
        title=title and plain(title),
        loc="upper left",
        bbox_to_anchor=(1.01, 1),
        borderaxespad=0,
        ncols=1 + (len(handles) - 1) // 18,
        alignment="left",
    )


def room(axes: Axes) -> tuple[float, float]:
    """About the width and height, in points, that the axes will have once laid out."""
    box = axes.get_window_extent()
    width, height = np.array(box.size) * 72 / axes.figure.dpi
    # Long row names will take their room from the axes, so name the rows before the columns.
    rows = axes.get_yticklabels() if isinstance(axes.yaxis.get_major_locator(), FixedLocator) else []
    widest = max((0.6 * len(row.get_text()) * float(row.get_fontsize()) for row in rows), default=0)
    return max(width - max(widest - 30, 0), width / 4), height


def name_ticks(axes: Axes, side: str, names: Iterable[object]) -> None:
    """Name the places 0, 1, ... on side "x" or "y": turned or shrunk to fit, left out if unreadable."""
    texts = [plain(name) for name in names]
    axis = axes.xaxis if side == "x" else axes.yaxis
    each = room(axes)[side == "y"] / max(len(texts), 1)
    size = min(8.0, each / LINE_POINTS)
    if size < 3.5:
        axis.set_ticks([])
        return
    longest = max((len(line) for text in texts for line in text.split("\n")), default=0)
    turn: dict[str, Any] = {}
    if side == "x" and longest * 0.68 * size > each:
        turn = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if each > 16 else {"rotation": 90}
    axis.set_ticks(range(len(texts)), texts, fontsize=size, **turn)


def label_points(axes: Axes, x: ArrayLike, y: ArrayLike, names: Iterable[object], **text: Any) -> list[Any]:
    """Name points without overlaps. Earlier names get the better places; one with no room is left out."""
    style = {"fontsize": SMALL, "ha": "center", "va": "center", "zorder": 6, "in_layout": False, **text}
    points = np.column_stack([np.asarray(x), np.asarray(y)])
    labels = [axes.text(u, v, plain(name, 30), **style) for name, (u, v) in zip(names, points, strict=True)]
    axes.add_collection(_Leaders(axes, points, labels), autolim=False)
    return labels


class _Leaders(LineCollection):
    """Lines from points to their labels. It places the labels when drawn, as only then is the room known."""

    _ANGLES = np.radians([90, 270, 0, 180, 45, 135, 315, 225])
    _DIRECTIONS = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (7, 1))
    _GAPS = np.repeat([4.0, 9, 15, 23, 33, 45, 60], len(_ANGLES))[:, None]

    def __init__(self, axes: Axes, points: np.ndarray, labels: list[Text]) -> None:
        super().__init__([], colors=GREY, linewidths=0.4, zorder=1.5, in_layout=False)
        self._frame, self._points, self._labels = axes, points, labels

    def draw(self, renderer: Any) -> None:
        point, frame = renderer.points_to_pixels(1.0), self._frame.bbox
        anchors = self._frame.transData.transform(self._points)
        to_data = self._frame.transData.inverted().transform
        taken, leaders = np.hstack([anchors - 2 * point, anchors + 2 * point]), []
        for label, anchor in zip(self._labels, anchors, strict=True):
            label.set_visible(True)
            half = np.array(label.get_window_extent(renderer).size) / 2 + 0.7 * point
            tips = anchor + self._DIRECTIONS * self._GAPS * point
            centres = tips + np.sign(self._DIRECTIONS.round(6)) * half
            low, high = centres - half, centres + half
            clash = ((low < taken[:, None, 2:]) & (high > taken[:, None, :2])).all(axis=2).any(axis=0)
            free = np.flatnonzero(~clash & ((low >= frame.min) & (high <= frame.max)).all(axis=1))
            label.set_visible(len(free) > 0)
            for place in free[:1]:
                label.set_position(tuple(to_data(centres[place])))
                leaders.append(to_data([anchor, tips[place]]))
                taken = np.vstack([taken, np.r_[low[place], high[place]]])
        self.set_segments(leaders)
        super().draw(renderer)
