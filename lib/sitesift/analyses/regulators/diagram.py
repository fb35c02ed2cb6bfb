"""The diagram of the paths from the leading regulators to their factors, with signs, states and phosphorylation."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from sitesift.analyses.regulators.analysis import RegulatorsResult
from sitesift.analyses.regulators.diagram_layout import Edge, Layout, choose_edges, lay_out
from sitesift.analyses.regulators.influence import ACTIVATED, INHIBITED
from sitesift.analyses.regulators.phosphorylation import DETECTED, DOWN, UP
from sitesift.report.blocks import Plot
from sitesift.report.style import BLUE, GREY, INK, RED, TEXT_WIDTH
from sitesift.report.text import fitted

FILLS = {"regulator": "#fbd9d0", "link": "white", "factor": "#d3e8f7", "weak factor": "#eeeeee"}
BANDS = {UP: ("up", RED), DOWN: ("down", BLUE), DETECTED: ("unchanged", "#999999")}
MARKS = {ACTIVATED: " \N{UPWARDS ARROW}", INHIBITED: " \N{DOWNWARDS ARROW}"}
LINES: dict[str, dict[str, Any]] = {
    "activates": {"color": INK, "marker": "v", "markersize": 3.5, "label": "activates"},
    "inhibits": {"color": RED, "marker": "_", "markersize": 6, "markeredgewidth": 1.3, "label": "inhibits"},
    "regulates": {"color": GREY, "marker": "o", "markersize": 2.5, "linestyle": "--", "label": "sign unknown or mixed"},
}
# All lengths are in inches.
WIDTH = TEXT_WIDTH - 0.15
TALLEST = 4.6
ROW_PITCH, NODE_HEIGHT, WIDEST_NODE, BAND = 0.95, 0.38, 1.05, 0.08
STUB, GAP = 0.13, 0.035  # an edge ends in a short upright piece, which stops just before its node


@dataclass(frozen=True)
class Drawing:
    boxes: dict[str, Rectangle]
    lines: dict[Edge, list[tuple[float, float]]]  # from the acting node to the one acted on
    height: float


def drawing_of(layout: Layout, upstream: bool) -> Drawing:
    """The acting nodes are above. Edges slant only in the free space between two rows."""

    def level(row: int) -> float:
        return 0.05 + NODE_HEIGHT / 2 + ROW_PITCH * (row if upstream else layout.rows - 1 - row)

    boxes = {}
    for node, (place, row) in layout.nodes.items():
        width = min(WIDEST_NODE, layout.widths[node] * WIDTH - 0.08)
        boxes[node] = Rectangle((place * WIDTH - width / 2, level(row) - NODE_HEIGHT / 2), width, NODE_HEIGHT)

    routes = {
        edge if upstream else edge[::-1]: route[:: 1 if upstream else -1] for edge, route in layout.routes.items()
    }
    lines = {}
    for (source, target), route in routes.items():
        # Edges arrive side by side, in the order from which they come, so that each one's sign can be seen.
        arriving = sorted((own[-2][0], edge) for edge, own in routes.items() if edge[1] == target)
        turn = arriving.index((route[-2][0], (source, target)))
        x = boxes[target].get_x() + boxes[target].get_width() * (turn + 1) / (len(arriving) + 1)
        top = level(route[-1][1]) + NODE_HEIGHT / 2
        points = [(route[0][0] * WIDTH, level(route[0][1]) - NODE_HEIGHT / 2)]
        for place, row in route[1:-1]:
            points += [(place * WIDTH, level(row) + side * (NODE_HEIGHT / 2 + STUB)) for side in (1, -1)]
        lines[source, target] = [*points, (x, top + STUB), (x, top + GAP)]
    return Drawing(boxes, lines, NODE_HEIGHT + 0.1 + ROW_PITCH * (layout.rows - 1))


def diagram(result: RegulatorsResult) -> list[Plot]:
    top = result.regulators.head(result.options.top)
    leading = {row.node: (row.leading_factors or row.factors).split(",") for row in top.itertuples()}
    edges = choose_edges(result.paths, leading)
    if not edges:
        return []
    drawing = drawing_of(lay_out(edges), result.options.direction == "upstream")
    return [Plot("network", partial(_draw, result, drawing), height=min(drawing.height, TALLEST), left=0, below=0)]


def _draw(result: RegulatorsResult, drawing: Drawing, axes: Axes) -> None:
    axes.set(xlim=(0, WIDTH), ylim=(0, drawing.height))
    axes.axis("off")
    nodes = result.nodes.set_index("node").loc[list(drawing.boxes)]
    for name, box in drawing.boxes.items():
        _node(axes, name, nodes.loc[name], box, result.options.max_q)
    for role in [role for role in FILLS if role in set(nodes.role)]:
        is_effector = role == "regulator" and result.options.direction == "downstream"
        axes.fill([], [], facecolor=FILLS[role], edgecolor=GREY, label="effector" if is_effector else role)

    relations = result.paths.drop_duplicates(["source", "target"]).set_index(["source", "target"]).relation
    labelled = set()
    for edge, points in drawing.lines.items():
        style: dict[str, Any] = LINES[relations[edge]] | ({"label": None} if relations[edge] in labelled else {})
        labelled.add(relations[edge])
        axes.plot(*zip(*points, strict=True), markevery=[-1], linewidth=0.7, **style)
    for word, colour in BANDS.values() if result.compartments else ():
        axes.fill([], [], facecolor=colour, label=f"phosphorylation {word}")


def _node(axes: Axes, name: str, node: pd.Series, box: Rectangle, max_q: float) -> None:
    left, bottom = box.get_xy()
    width = box.get_width()
    outline: dict[str, Any] = {"edgecolor": GREY, "linewidth": 0.6}
    axes.add_artist(Rectangle((left, bottom), width, NODE_HEIGHT, facecolor=FILLS[node.role], **outline))
    labels = node.filter(regex="^phosphorylation(?!_agrees)").tolist()
    for index, label in enumerate(labels):
        if label:
            part = width / len(labels)
            axes.add_artist(Rectangle((left + index * part, bottom), part, BAND, facecolor=BANDS[label][1], **outline))

    size = 7 if len(name) + 2 <= width * 13 else 5.5
    is_significant = bool(node.q_value <= max_q)
    middle = bottom + NODE_HEIGHT / 2 + BAND / 2 * any(labels)
    centred: dict[str, Any] = {"ha": "center", "va": "center"}
    if pd.notna(activity := node.get("kinase_z")):
        axes.text(left + width / 2, middle - 0.06, f"substrates z = {activity:+.1f}", size=5, **centred)
        middle += 0.055
    text = fitted(name, width - 0.15, size, is_significant) + MARKS.get(node.state, "")
    axes.text(left + width / 2, middle, text, size=size, weight="bold" if is_significant else "normal", **centred)
