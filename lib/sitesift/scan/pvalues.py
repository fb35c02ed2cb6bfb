"""Exact p-values of log-odds scores: the chance that one random word, on one strand, scores at least so much."""

from dataclasses import dataclass

import numpy as np
from numba import uint64 as u

from sitesift.core.motif import SiteModel
from sitesift.scan.jit import kernel
from sitesift.scan.models import STEPS_PER_UNIT, background

_STEPS = STEPS_PER_UNIT["log_odds"]


@dataclass(frozen=True)
class ScoreDistribution:
    """The upper tail of a log-odds model's scores."""

    highest: int  # the top score, in steps
    tail: np.ndarray  # tail[k] = P(score >= highest - k steps)

    @classmethod
    def of(cls, model: SiteModel, background_gc: float = 0.5) -> "ScoreDistribution":
        """By dynamic programming over the weights, which are whole numbers of steps."""
        steps = np.rint(model.weights * _STEPS).astype(np.int64)
        losses = steps.max(axis=1, keepdims=True) - steps
        losses = losses[np.argsort(losses.max(axis=1), kind="stable")]  # the short arrays first
        chances = np.zeros((2, losses.max(axis=1).sum() + 1))
        _convolve(losses, background(background_gc), chances)
        return cls(int(steps.max(axis=1).sum()), np.minimum(np.cumsum(chances[len(losses) % 2]), 1))

    @property
    def best_p_value(self) -> float:
        return float(self.tail[0])

    def p_values(self, scores: np.ndarray) -> np.ndarray:
        return self.tail[self.highest - np.rint(scores * _STEPS).astype(np.int64)]

    def cutoff(self, p_value: float) -> float:
        """The lowest score whose p-value is at most `p_value`; above the top score if there is none."""
        return (self.highest + 1 - int(np.searchsorted(self.tail, p_value * (1 + 1e-9), "right"))) / _STEPS

    def reachable_cutoff(self, p_value: float) -> float:
        """As `cutoff`, but the best word passes even if the motif is too short for this p-value."""
        return min(self.cutoff(p_value), self.highest / _STEPS)


@kernel
def _convolve(losses: np.ndarray, shares: np.ndarray, chances: np.ndarray) -> None:
    """The chance of each total loss, position by position. The two rows of `chances` take turns as old and new."""
    chances[0, 0] = 1
    reach = 1
    for position in range(len(losses)):
        old, new = chances[position % 2], chances[1 - position % 2]
        for total in range(reach):
            new[u(total)] = 0
        worst = 0
        for letter in range(4):
            loss, share = losses[position, letter], shares[letter]
            worst = loss if loss > worst else worst
            for total in range(reach):
                new[u(total + loss)] += share * old[u(total)]
        reach += worst
