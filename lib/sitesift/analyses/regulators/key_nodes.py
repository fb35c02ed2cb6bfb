"""Scores and tests of how well a network's nodes reach a set of factors.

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


def exact_p_values(steps: np.ndarray, groups: np.ndarray, members: np.ndarray, universe: int) -> np.ndarray:
    """The chance of reaching at least this many groups of factors, at the best radius, times the number of radii.

    By chance, the factors are drawn from the `universe`, of which a node reaches `members` [radius - 1, node], and
    fall into groups of the given sizes. With one factor in each group this is the hypergeometric test.
    """
    order = np.argsort(groups, kind="stable")
    _, firsts, sizes = np.unique(groups[order], return_index=True, return_counts=True)
    hits = reached_within(np.minimum.reduceat(steps[order], firsts), len(members))
    distinct, which = np.unique(members, return_inverse=True)
    factors_reached = np.exp(hypergeom.logpmf(np.arange(len(steps) + 1), universe, distinct[:, None], len(steps)))
    groups_reached = factors_reached if sizes.max() == 1 else factors_reached @ _groups_given_factors(sizes)
    at_least = groups_reached[:, ::-1].cumsum(axis=1)[:, ::-1]
    return np.clip(len(members) * at_least[which.reshape(members.shape), hits].min(axis=0), 1e-300, 1)


def _groups_given_factors(sizes: np.ndarray) -> np.ndarray:
    """[factors reached, groups reached]: the chance of the second given the first, built up group by group."""
    chances = np.ones((1, 1))
    for size in sizes:
        before = len(chances) - 1
        grown = np.zeros((before + size + 1, chances.shape[1] + 1))
        for inside in range(size + 1):
            split = np.exp(hypergeom.logpmf(inside, before + size, size, np.arange(before + 1) + inside))
            grown[inside : inside + before + 1, (inside > 0) :][:, : chances.shape[1]] += split[:, None] * chances
        chances = grown
    return chances


def stratified_p_value(chosen: np.ndarray, changed: np.ndarray, strata: np.ndarray) -> float:
    """Fisher's one-sided test of whether the chosen are changed more often, within strata."""
    chances = np.ones(1)
    for stratum in np.unique(strata):
        own, marked = chosen[strata == stratum], changed[strata == stratum]
        chances = np.convolve(chances, hypergeom.pmf(np.arange(own.sum() + 1), len(own), marked.sum(), own.sum()))
    return min(float(chances[(chosen & changed).sum() :].sum()), 1.0)
