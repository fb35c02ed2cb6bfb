"""How strongly each node bears on the factors, through links that are specific and well supported."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sitesift.analyses.regulators.reach import CELLS_AT_ONCE, Graph, Reach

FURTHER_STEP = 0.3  # what is left of a path's weight after each step beyond the first
SHRINKAGE_QUANTILE = 0.9  # of the nodes' total influence; a node that is known far less than that cannot score high
CLEAR_SIGN = 1 / 3  # two to one
ACTIVATED, INHIBITED, UNCLEAR = "activated", "inhibited", "unclear"


@dataclass(frozen=True)
class Influence:
    """For the nodes of a Reach."""

    evidence: np.ndarray
    shares: np.ndarray  # [factor, node]: each factor's part in the node's evidence
    balance: np.ndarray  # from -1 to 1: how far the paths agree that the node is less or more active

    @property
    def states(self) -> np.ndarray:
        return np.select([self.balance >= CLEAR_SIGN, self.balance <= -CLEAR_SIGN], [ACTIVATED, INHIBITED], UNCLEAR)


def link_support(graph: Graph) -> np.ndarray:
    """Each edge's support: its rows of evidence, and the nodes that act on both of its ends.

    When many regulators of p53 also act on MDM2, that speaks for MDM2 as their relay, though the link has one row.
    """
    is_link = graph.tails != graph.heads
    links = graph.as_matrix(is_link.astype(float))
    into = links.T.tocsr()
    shared = np.zeros(len(graph.tails))
    batch = max(CELLS_AT_ONCE // links.shape[0], 1)
    for first in range(0, links.shape[0], batch):
        own = np.flatnonzero((graph.tails >= first) & (graph.tails < first + batch))
        in_common = (into[first : first + batch] @ links).toarray()
        shared[own] = in_common[graph.tails[own] - first, graph.heads[own]]
    return is_link * np.sqrt(graph.edges.evidence.to_numpy() + shared) / graph.costs


def influence(graph: Graph, reach: Reach, factors: np.ndarray, strengths: np.ndarray, signs: np.ndarray) -> Influence:
    """Like a correlation, across all of the reach's members, of a node's influence with the factors' strengths.

    So a hub gains nothing from touching everything, and one driving family is enough. `factors` are nodes.
    """
    support = link_support(graph)
    squares = np.zeros(len(reach.nodes))
    totals = np.zeros(len(reach.nodes))
    for weights in _weights(graph, reach, support, reach.members):
        squares += (weights**2).sum(axis=0)
        totals += weights.sum(axis=0)
    shrinkage = np.quantile(squares, SHRINKAGE_QUANTILE) if squares.any() else 1.0

    parts = strengths[:, None] * np.concatenate(list(_weights(graph, reach, support, factors)))
    signed = np.concatenate(list(_weights(graph, reach, support * graph.edges.sign.to_numpy(), factors, support)))
    gained = parts.sum(axis=0)
    expected = totals * strengths.sum() / len(reach.members) if len(reach.members) > len(factors) else 0
    whole = np.maximum(gained, 1e-300)
    evidence = (gained - expected) / np.sqrt(squares + shrinkage + 1e-300)
    return Influence(evidence, parts / whole, (strengths * signs) @ signed / whole)


def _weights(
    graph: Graph, reach: Reach, values: np.ndarray, factors: np.ndarray, support: np.ndarray | None = None
) -> Iterator[np.ndarray]:
    """[factor, node], some factors at a time: the sum over paths of the product of their edges' weights."""
    incoming = np.bincount(graph.heads, values if support is None else support)[graph.heads] + 1e-300
    # A link means more if its target has few others. Far links count only by their share, or sums would run away.
    near = graph.as_matrix(values / np.sqrt(incoming))
    far = graph.as_matrix(values / incoming)
    batch = max(CELLS_AT_ONCE // near.shape[0], 1)
    for first in range(0, len(factors), batch):
        own = factors[first : first + batch]
        step = near[:, own].toarray()
        total = step.copy()
        for length in range(2, graph.radius + 1):
            step = FURTHER_STEP * ((near if length == 2 else far) @ step)
            step[own, np.arange(len(own))] = 0  # a factor is not its own regulator
            total += step
        yield total[reach.nodes].T * (reach.steps_to(own) <= graph.radius)
