"""A drawing of a small network."""

import networkx as nx
import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import Normalize
from matplotlib.lines import Line2D

from pancanet.figures.heatmap import colour_bar
from pancanet.figures.labels import label_points, nothing_to_draw, side_legend
from pancanet.figures.style import BLUE, DIVERGING, GREY, ORANGE, RED


def draw_network(
    axes: Axes,
    network: pd.DataFrame,
    *,
    values: pd.Series | None = None,
    label: str = "",
    most_names: int = 120,
) -> None:
    """Regulators as triangles and targets as circles, coloured by `values` (by gene, centred on 0).

    An edge's colour gives its sign and its width its weight. Meant for up to a few hundred genes.
    """
    if network.empty:
        return nothing_to_draw(axes, "No edge to show")
    graph = nx.Graph(sorted(zip(network["regulator"], network["target"], strict=True)))
    places = _layout(graph)
    ends = np.stack([places.loc[network[end]].to_numpy() for end in ("regulator", "target")], axis=1)
    widths = 0.3 + 1.2 * network["weight"] / (network["weight"].max() or 1)
    inks = np.where(network["sign"] > 0, RED, BLUE).tolist()
    axes.add_collection(LineCollection(list(ends), colors=inks, linewidths=widths, alpha=0.35, zorder=1))

    regulates = places.index.isin(network["regulator"])
    fills = np.where(regulates, ORANGE, "#DDDDDD")
    if values is not None:
        shown = values.reindex(places.index).to_numpy(np.float64)
        reach = np.abs(shown[np.isfinite(shown)]).max(initial=1e-12)
        scale = ScalarMappable(Normalize(-reach, reach), colormaps[DIVERGING].with_extremes(bad=GREY))
        fills = scale.to_rgba(shown)
        colour_bar(axes, scale, label)
    keys = {}
    for name, chosen, marker, size in (("Regulator", regulates, "^", 120), ("Target", ~regulates, "o", 36)):
        x, y = places[chosen].to_numpy().T
        axes.scatter(x, y, size, fills[chosen], marker=marker, edgecolors="#333333", linewidths=0.5, zorder=2)
        keys[name] = Line2D([], [], marker=marker, linestyle="", color="#333333", markerfacecolor="white")
    keys |= {"Activates": Line2D([], [], color=RED), "Represses": Line2D([], [], color=BLUE)}
    side_legend(axes, keys)

    names = sorted(places.index, key=lambda gene: -graph.degree[gene])
    hubs = set(network["regulator"])
    names = sorted(names, key=lambda gene: gene not in hubs)[:most_names]
    labels = label_points(axes, places["x"][names], places["y"][names], names, fontsize=6)
    for name, text in zip(names, labels, strict=True):
        if name in hubs:
            text.set(fontsize=8, fontweight="bold")
    axes.margins(0.08)
    axes.set_axis_off()
    return None


def _layout(graph: nx.Graph) -> pd.DataFrame:
    # Kamada and Kawai's layout needs a distance between every two genes, even in separate components.
    distances = nx.floyd_warshall_numpy(graph)
    distances[np.isinf(distances)] = distances[np.isfinite(distances)].max() + 1
    lookup = pd.DataFrame(distances, list(graph), list(graph)).to_dict()
    return pd.DataFrame(nx.kamada_kawai_layout(graph, lookup), ["x", "y"]).T
