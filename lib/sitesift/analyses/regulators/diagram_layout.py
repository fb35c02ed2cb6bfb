"""Which part of a subnetwork the diagram shows, and where each node goes."""

from collections import Counter, defaultdict
from statistics import mean

import pandas as pd

MOST_REGULATORS, MOST_FACTORS, MOST_LINKS, MOST_EDGES = 7, 10, 8, 34
Edge = tuple[str, str]  # from the regulator's side towards the factor's


def choose_edges(paths: pd.DataFrame, regulators: list[str], factors: set[str]) -> list[Edge]:
    """One shortest path from each of the best regulators to each of the most reached factors, while there is room.

    Among equally short paths, those along edges that are drawn already are preferred, which keeps the picture sparse.
    """
    regulators = regulators[:MOST_REGULATORS]
    paths = paths[paths.regulator.isin(regulators)]
    reached = paths[paths["head"].isin(factors)].drop_duplicates(["regulator", "head"])["head"]
    shown = [factor for factor, _ in Counter(reached).most_common(MOST_FACTORS)]
    popularity = Counter(paths["tail"])
    chosen: dict[Edge, None] = {}
    for regulator in regulators:
        own = paths[paths.regulator == regulator]
        before = own.groupby("head")["tail"].agg(list).to_dict()
        for factor in shown:
            path, node = [], factor
            while node != regulator and node in before:
                *_, tail = max(((one, node) in chosen, popularity[one], one) for one in before[node])
                path.append((tail, node))
                node = tail
            edges = chosen | dict.fromkeys(path)
            links = {node for edge in edges for node in edge} - {*regulators, *shown}
            if not chosen or (len(links) <= MOST_LINKS and len(edges) <= MOST_EDGES):
                chosen = edges
    return list(chosen)


def place(edges: list[Edge], regulators: set[str], factors: set[str]) -> dict[str, tuple[float, float]]:
    """Each node's place in the unit square: factors at the bottom, and every other node above those it leads to."""
    onward, neighbours = defaultdict(list), defaultdict(list)
    for tail, head in edges:
        onward[tail].append(head)
        neighbours[tail].append(head)
        neighbours[head].append(tail)
    levels: dict[str, int] = {}

    def level(node: str, trail: tuple[str, ...] = ()) -> int:
        if node not in levels:
            below = (level(head, (*trail, node)) for head in onward[node] if head not in trail)
            levels[node] = 0 if node in factors else 1 + max(below, default=0)
        return levels[node]

    highest = max(map(level, list(neighbours)))
    led_to = {head for _, head in edges}
    rows = defaultdict(list)
    for node in neighbours:
        rows[highest if node in regulators - factors - led_to else levels[node]].append(node)

    across = {node: (index + 0.5) / len(row) for row in rows.values() for index, node in enumerate(row)}
    for _ in range(8):  # move each node towards its neighbours, which undoes most crossings
        for row in rows.values():
            row.sort(key=lambda node: mean(across[other] for other in neighbours[node]))
            across |= {node: (index + 0.5) / len(row) for index, node in enumerate(row)}
    return {node: (across[node], height / max(highest, 1)) for height, row in rows.items() for node in row}
