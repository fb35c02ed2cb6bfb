"""The published key-node score, with its Z and rank, of how well a network's nodes reach a set of factors.

`steps[factor, node]` counts whole steps from a node to a factor: 0 for itself, above the radius if out of reach.
"""

import numpy as np
from scipy.stats import hypergeom, rankdata


def reached_within(steps: np.ndarray, radius: int, weights: np.ndarray | None = None) -> np.ndarray:
    """[radius - 1, node]: the number, or the weight, of the factors within 1, 2, ... steps."""
    within = (steps <= limit for limit in range(1, radius + 1))
    return np.array([near.sum(axis=0, dtype=np.int32) if weights is None else weights @ near for near in within])


def key_node_scores(
    steps: np.ndarray, reachable: np.ndarray, penalty: float, weights: np.ndarray | None = None
) -> np.ndarray:
    """The published score; NaN for a node that reaches no factor but itself.

    `reachable` [radius - 1, node] counts all other nodes within reach.
    """
    radius = len(reachable)
    is_factor = steps.min(axis=0) == 0
    hits = reached_within(steps, radius)
    candidates = hits[-1] > is_factor
    hits = (hits if weights is None else reached_within(steps, radius, weights))[:, candidates]
    breadth = (reachable + is_factor)[:, candidates]
    most_hits, most_breadth = (
        np.maximum(values.max(axis=1, keepdims=True, initial=0), 1e-300) for values in (hits, breadth)
    )
    scores = np.full(len(candidates), np.nan)
    scores[candidates] = (hits / most_hits / (1 + penalty * breadth / most_breadth)).mean(axis=0)
    return scores.round(12)


def score_ranks(scores: np.ndarray) -> np.ndarray:
    """1 for the best. Tied nodes get their worst rank, and those without a score the last."""
    ranks, scored = np.full(len(scores), len(scores)), ~np.isnan(scores)
    ranks[scored] = rankdata(-scores[scored], method="max")
    return ranks


class RankDraws:
    """Where each node's observed rank stands among its ranks for random sets of factors."""

    def __init__(self, observed: np.ndarray) -> None:
        self.observed, self.draws = observed, 0
        self.as_good, self.sums, self.squares = np.zeros((3, len(observed)), np.int64)

    def add(self, ranks: np.ndarray) -> None:
        self.draws += 1
        self.as_good += ranks <= self.observed
        self.sums += ranks
        self.squares += ranks**2

    @property
    def published_fdr(self) -> np.ndarray:
        """What the original calls FDR. It is an unadjusted p-value."""
        return self.as_good / self.draws

    @property
    def empirical_p(self) -> np.ndarray:
        return (1 + self.as_good) / (1 + self.draws)

    @property
    def z(self) -> np.ndarray:
        mean = self.sums / self.draws
        variance = self.squares / self.draws - mean**2
        return (mean - self.observed) / np.sqrt(np.where(variance > 1e-6, variance, np.nan))


def ungrouped_p_values(steps: np.ndarray, universe_steps: np.ndarray, radius: int) -> np.ndarray:
    """The hypergeometric test of the factors reached, at the best radius, times the number of radii.

    It allows neither for look-alikes nor for degree, so it flags hubs for any well-connected factors.
    """
    hits = reached_within(steps, radius)
    members, which = np.unique(reached_within(universe_steps, radius), return_inverse=True)
    exactly = np.exp(hypergeom.logpmf(np.arange(len(steps) + 1), len(universe_steps), members[:, None], len(steps)))
    at_least = exactly[:, ::-1].cumsum(axis=1)[:, ::-1]
    return np.clip(radius * at_least[which.reshape(hits.shape), hits].min(axis=0), 1e-300, 1)
