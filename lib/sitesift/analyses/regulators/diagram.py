"""The diagram of regulators above their factors, with signed arrows and each node's phosphorylation."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import ArrowStyle, FancyArrowPatch, Rectangle

from sitesift.analyses.regulators.analysis import RegulatorsResult
from sitesift.analyses.regulators.diagram_layout import choose_edges, place
from sitesift.analyses.regulators.phosphorylation import DETECTED, DOWN, UP
from sitesift.report.blocks import Plot
from sitesift.report.style import BLUE, GREY, INK, RED, TEXT_WIDTH
from sitesift.report.text import fitted

ROLES = {"regulator": "#fbd9d0", "link": "white", "factor": "#d3e8f7"}
STATES = {UP: ("up", RED), DOWN: ("down", BLUE), DETECTED: ("unchanged", "#999999")}
ARROWS: dict[str, dict[str, Any]] = {
    "activates": {"arrowstyle": ArrowStyle("-|>", head_length=4.5, head_width=2), "color": INK},
    "inhibits": {"arrowstyle": ArrowStyle("|-|", widthA=0, widthB=3), "color": RED},
    "regulates": {
        "arrowstyle": ArrowStyle("->", head_length=4, head_width=2),
        "color": GREY,
        "linestyle": (0, (3, 1.5)),
    },
}
NODE_HEIGHT, BAND = 0.3, 0.09
WIDTH = TEXT_WIDTH - 0.15


def diagram(result: RegulatorsResult) -> Plot:
    nodes = result.nodes.set_index("node")
    factors, ranked = set(nodes.index[nodes.role == "factor"]), result.regulators.node.head(result.options.top).tolist()
    edges = choose_edges(result.paths, ranked, factors)
    places = place(edges, set(ranked), factors)
    rows = len({up for _, up in places.values()})
    height = min(0.5 + 1.0 * (rows - 1), 4.6) + 0.25
    return Plot("network", partial(_draw, result, edges, places, height), height=height, left=0, below=0)


def _draw(
    result: RegulatorsResult,
    edges: list[tuple[str, str]],
    places: dict[str, tuple[float, float]],
    height: float,
    axes: Axes,
) -> None:
    nodes = result.nodes.set_index("node")
    axes.set(xlim=(0, WIDTH), ylim=(0, height))
    axes.axis("off")
    upstream = result.options.direction == "upstream"

    boxes, centres = {}, {}
    for node, (across, up) in places.items():
        width = min(0.95, WIDTH / sum(other == up for _, other in places.values()) - 0.08)
        x, y = across * WIDTH, 0.45 + (up if upstream else 1 - up) * (height - 0.75)
        states = nodes.loc[node].filter(like="phosphorylation").tolist()
        boxes[node], centres[node] = (
            _node(axes, node, (x, y), width, nodes.role[node], states, nodes.q_value[node] <= result.options.max_q),
            (x, y),
        )
    relations = result.paths.drop_duplicates(["tail", "head"]).set_index(["tail", "head"]).relation
    for edge in edges:
        source, target = edge if upstream else edge[::-1]
        bend = _bend(centres[source], centres[target], [centres[node] for node in centres if node not in edge])
        ends: dict[str, Any] = {"patchA": boxes[source], "patchB": boxes[target], "shrinkA": 0, "shrinkB": 1.5}
        style = {"connectionstyle": f"arc3,rad={bend}", "linewidth": 0.6, **ARROWS[relations[edge]]}
        axes.add_artist(FancyArrowPatch(centres[source], centres[target], clip_on=False, **ends, **style))
    _legend(axes, result)


def _node(
    axes: Axes, name: str, centre: tuple[float, float], width: float, role: str, states: list[str], bold: bool
) -> Rectangle:
    left, bottom = centre[0] - width / 2, centre[1] - NODE_HEIGHT / 2
    box = Rectangle((left, bottom), width, NODE_HEIGHT, facecolor=ROLES[role], edgecolor=GREY, linewidth=0.6, zorder=3)
    axes.add_artist(box)
    for index, state in enumerate(states):
        if state:
            part = width / len(states)
            band = (left + index * part, bottom), part, BAND
            axes.add_artist(Rectangle(*band, facecolor=STATES[state][1], edgecolor=GREY, linewidth=0.6, zorder=4))
    size = 7 if len(name) <= width * 13 else 5.5
    axes.text(
        centre[0],
        centre[1] + BAND / 2 * bool(states),
        fitted(name, width - 0.03, size, bold),
        size=size,
        weight="bold" if bold else "normal",
        ha="center",
        va="center",
        zorder=5,
    )
    return box


def _bend(start: tuple[float, float], end: tuple[float, float], others: list[tuple[float, float]]) -> float:
    """The least bend at which an arrow passes clear of the other nodes."""
    first, last, along = np.array(start), np.array(end), np.linspace(0, 1, 40)[:, None]
    run = last - first

    def collisions(bend: float) -> int:
        control = (first + last) / 2 + bend * np.array([run[1], -run[0]])
        curve = (1 - along) ** 2 * first + 2 * along * (1 - along) * control + along**2 * last
        inside = (np.abs(curve[:, None] - np.reshape(others, (-1, 2))) < (0.5, NODE_HEIGHT * 0.65)).all(axis=2)
        return int(
            inside.sum() + (curve[:, 1] < 0).sum() + (np.abs(curve[:, 0] - TEXT_WIDTH / 2) > TEXT_WIDTH / 2).sum()
        )

    return min((sign * size for size in (0, 0.08, 0.16, 0.25, 0.35, 0.5) for sign in (1, -1)), key=collisions)


def _legend(axes: Axes, result: RegulatorsResult) -> None:
    """Empty shapes with labels, from which the legend is made."""
    names = {"regulator": f"top {result.options.top} (bold if significant)", "link": "other node", "factor": "factor"}
    for role, name in names.items():
        axes.fill([], [], facecolor=ROLES[role], edgecolor=GREY, label=name)
    for (relation, arrow), marker in zip(ARROWS.items(), (">", "|", "4"), strict=True):
        label = "sign unknown or mixed" if relation == "regulates" else relation
        line = {"color": arrow["color"], "linestyle": arrow.get("linestyle", "-"), "linewidth": 0.7}
        axes.plot([], [], marker=marker, markersize=4, label=label, **line)
    for word, colour in STATES.values() if result.compartments else ():
        axes.fill([], [], facecolor=colour, label=f"phosphorylation {word}")
