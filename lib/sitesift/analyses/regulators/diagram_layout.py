"""Which part of a subnetwork the diagram shows, and where each node and edge goes."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from statistics import mean

import pandas as pd

MOST_REGULATORS, MOST_IN_ROW, MOST_ROWS, MOST_EDGES = 6, 8, 6, 26
PASSAGE = 0.2  # the room that an edge takes in a row that it passes through, where a node takes 1
Edge = tuple[str, str]  # from the regulator's side towards the factor's
Stop = str | tuple[Edge, int]  # a node, or an edge's passage through a row


@dataclass(frozen=True)
class Layout:
    """Rows count from 0 at the factors' end, and places run from 0 to 1 across the page."""

    rows: int
    nodes: dict[str, tuple[float, int]]  # place and row
    widths: dict[str, float]  # the room of each node
    routes: dict[Edge, list[tuple[float, int]]]  # an edge's place in each row from its tail to its head


def choose_edges(paths: pd.DataFrame, leading: Mapping[str, Sequence[str]]) -> list[Edge]:
    """A shortest path from each regulator to its leading factors: first one for each, then more while there is room.

    Among equally short paths, those along edges that are drawn already are preferred, and then the best supported.
    """
    wanted = [
        (turn, rank, regulator, factor)
        for rank, (regulator, factors) in enumerate(list(leading.items())[:MOST_REGULATORS])
        for turn, factor in enumerate(factors)
    ]
    chosen: dict[Edge, None] = {}
    for _, _, regulator, factor in sorted(wanted):
        own = paths[paths.regulator == regulator]
        path = []
        node = factor
        while node != regulator and len(into := own[own["head"] == node]):
            ways = zip(into["tail"], into.evidence, strict=True)
            *_, tail = max(((tail, node) in chosen, evidence, tail) for tail, evidence in ways)
            path.append((tail, node))
            node = tail
        edges = chosen | dict.fromkeys(path)
        if not chosen or _fits(list(edges)):
            chosen = edges
    return list(chosen)


def _fits(edges: list[Edge]) -> bool:
    try:
        crowds = Counter(_rows(edges).values())
    except CycleError:
        return False
    return len(edges) <= MOST_EDGES and len(crowds) <= MOST_ROWS and max(crowds.values()) <= MOST_IN_ROW


def _rows(edges: list[Edge]) -> dict[str, int]:
    """Every node stands above all that it leads to, and those that nothing leads to share the top row."""
    onward = defaultdict(list)
    for tail, head in edges:
        onward[tail].append(head)
    rows: dict[str, int] = {}
    for node in TopologicalSorter(onward).static_order():
        rows[node] = 1 + max((rows[head] for head in onward.get(node, ())), default=-1)
    led_to = {head for _, head in edges}
    return {node: row if node in led_to else max(rows.values()) for node, row in rows.items()}


def lay_out(edges: list[Edge]) -> Layout:
    """An edge has a place of its own in each row that it passes through, so it never runs behind a node."""
    row_of = _rows(edges)
    rows: dict[int, list[Stop]] = defaultdict(list)
    for node, row in row_of.items():
        rows[row].append(node)
    stops: dict[Edge, list[Stop]] = {}
    neighbours = defaultdict(list)
    for edge in edges:
        tail, head = edge
        passages = [(edge, row) for row in range(row_of[tail] - 1, row_of[head], -1)]
        for passage in passages:
            rows[passage[1]].append(passage)
        stops[edge] = [tail, *passages, head]
        for upper, lower in pairwise(stops[edge]):
            neighbours[upper].append(lower)
            neighbours[lower].append(upper)

    places: dict[Stop, float] = {}
    for members in rows.values():
        places |= _spread(members)
    for _ in range(8):  # move each stop towards its neighbours, which undoes most crossings
        for members in rows.values():
            members.sort(key=lambda stop: mean(places[other] for other in neighbours[stop]))
            places |= _spread(members)
    return Layout(
        rows=len(rows),
        nodes={node: (places[node], row) for node, row in row_of.items()},
        widths={node: 1 / sum(map(_room, rows[row])) for node, row in row_of.items()},
        routes={
            edge: [(places[stop], row_of[edge[0]] - step) for step, stop in enumerate(own)]
            for edge, own in stops.items()
        },
    )


def _room(stop: Stop) -> float:
    return 1 if isinstance(stop, str) else PASSAGE


def _spread(stops: list[Stop]) -> dict[Stop, float]:
    total = sum(map(_room, stops))
    places = {}
    used = 0.0
    for stop in stops:
        places[stop] = (used + _room(stop) / 2) / total
        used += _room(stop)
    return places
