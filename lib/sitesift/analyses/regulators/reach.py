"""Distances and shortest paths in a signalling network."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from sitesift.core.network import Network
from sitesift.core.work import tracked

TOLERANCE = 5e-5
CELLS_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class Reach:
    """What the nodes that lie within the radius of some `members` can reach."""

    members: np.ndarray  # sorted
    nodes: np.ndarray
    steps: np.ndarray  # [member, node]: the distance rounded up; the radius + 1 if farther
    reachable: np.ndarray  # [radius - 1, node]: how many other nodes lie within 1, 2, ... steps

    def steps_to(self, members: np.ndarray) -> np.ndarray:
        return self.steps[np.searchsorted(self.members, members)]


class Graph:
    """A network's edges in the direction from candidate to factor: as given upstream, reversed downstream."""

    def __init__(self, network: Network, radius: int, reverse: bool = False) -> None:
        self.edges = network.edges
        self.radius = radius
        self.size = len(network.nodes)
        ends = self.edges.source.to_numpy(np.int32), self.edges.target.to_numpy(np.int32)
        self.tails, self.heads = ends[::-1] if reverse else ends
        self.costs = self.edges.cost.to_numpy()
        self.matrix = self.as_matrix(self.costs)

    def as_matrix(self, values: np.ndarray) -> csr_array:
        """[tail, head], from a value for each edge."""
        return csr_array((values, (self.tails, self.heads)), shape=(self.size, self.size))

    def distances_from(self, nodes: np.ndarray) -> np.ndarray:
        """[node, any node]; infinite beyond the radius."""
        return dijkstra(self.matrix, indices=nodes, limit=self.radius + TOLERANCE)

    def reach(self, members: np.ndarray) -> Reach:
        nearest = dijkstra(self.matrix.T, indices=members, limit=self.radius + TOLERANCE, min_only=True)
        # A member is a candidate only through another, so it must have an edge towards one.
        onward = (self.costs + nearest[self.heads] <= self.radius + TOLERANCE) & (self.tails != self.heads)
        nodes = np.unique(self.tails[onward])
        steps, reachable = np.empty((len(members), len(nodes)), np.uint8), np.empty((self.radius, len(nodes)), np.int64)
        batch = max(CELLS_AT_ONCE // len(nearest), 1)
        for first in tracked(range(0, len(nodes), batch), "Measuring distances", -(-len(nodes) // batch)):
            distances = np.minimum(self.distances_from(nodes[first : first + batch]), self.radius + 1)
            whole = np.ceil(distances - TOLERANCE).astype(np.uint8)
            steps[:, first : first + batch] = whole[:, members].T
            for limit in range(1, self.radius + 1):
                reachable[limit - 1, first : first + batch] = np.count_nonzero(whole <= limit, axis=1) - 1
        useful = ((steps > 0) & (steps <= self.radius)).any(axis=0)
        return Reach(members, nodes[useful], np.ascontiguousarray(steps[:, useful]), reachable[:, useful])

    def shortest_path_edges(self, node: int, factors: np.ndarray) -> pd.DataFrame:
        """The edges on any shortest path from a node to the factors in its reach, with their `tail` and `head`."""
        [distances] = self.distances_from(np.array([node]))
        near = np.flatnonzero(np.isfinite(distances[self.heads]))
        tight = near[distances[self.tails[near]] + self.costs[near] <= distances[self.heads[near]] + TOLERANCE]
        wanted = np.isin(self.heads[tight], factors)
        while (more := ~wanted & np.isin(self.heads[tight], self.tails[tight[wanted]])).any():
            wanted |= more
        chosen = tight[wanted]
        return self.edges.iloc[chosen].assign(tail=self.tails[chosen], head=self.heads[chosen])
