"""Sketches: matrices rounded to an alphabet of fifteen kinds of position. They make a search's p-values honest.

There are only so many sketches, and each has a fixed share of the chance of a false finding: a large one if it is short
and plain. Its p-value divided by its share therefore holds however the sketch was found (weighted Bonferroni).
"""

from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np
from scipy.special import gammaln

from sitesift.analyses.discover.refine import NARROWEST

_LETTERS = np.eye(4)
_PAIRS = np.array([_LETTERS[first] + _LETTERS[second] for first, second in combinations(range(4), 2)])
# Four classes of position: any letter, one letter, mostly one letter, and either of two.
KINDS = np.vstack([np.full(4, 0.25), 0.92 * _LETTERS + 0.02, 0.48 * _LETTERS + 0.13, 0.4 * _PAIRS + 0.05])
CLASS_SIZES = np.array([1, 4, 4, 6])
CLASSES = np.repeat(np.arange(4), CLASS_SIZES)
CLASS_PRIOR = np.array([0.5, 1.5, 0.3, 0.3])  # of a Dirichlet distribution, so that a sketch of few classes costs less
KIND_COSTS = -np.log(CLASS_PRIOR / CLASS_PRIOR.sum() / CLASS_SIZES)[CLASSES]
PALINDROME_SHARE = 0.25
DETAILS = COARSE, FINE = 5, 25  # each matrix is tried in a plain sketch and in a faithful one


@dataclass(frozen=True)
class Sketch:
    kinds: np.ndarray  # of its positions

    @classmethod
    def of(cls, frequencies: np.ndarray, detail: float) -> Self:
        """Each position takes the kind that would best describe `detail` sites, for its cost."""
        kinds = (detail * frequencies @ np.log(KINDS).T - KIND_COSTS).argmax(axis=1)
        trimmed = np.trim_zeros(kinds)
        return cls(np.pad(trimmed, (0, max(NARROWEST - len(trimmed), 0))))

    @property
    def frequencies(self) -> np.ndarray:
        return KINDS[self.kinds]

    @property
    def log_share(self) -> float:
        """The shares of all sketches sum to at most 1. A palindrome pays for only half of its positions."""
        width = len(self.kinds)
        is_palindrome = np.array_equal(self.frequencies, self.frequencies[::-1, ::-1])
        free = self.kinds[: (width + 1) // 2] if is_palindrome else self.kinds
        of_form = np.log(PALINDROME_SHARE if is_palindrome else 2 * (1 - PALINDROME_SHARE))  # two strands, one test
        counts = np.bincount(CLASSES[free], minlength=4)
        of_width = np.log((NARROWEST - 1) / (width * (width - 1)))
        of_classes = _log_beta(CLASS_PRIOR + counts) - _log_beta(CLASS_PRIOR)
        return float(of_width + of_form + of_classes - counts @ np.log(CLASS_SIZES))


def _log_beta(parameters: np.ndarray) -> float:
    return float(gammaln(parameters).sum() - gammaln(parameters.sum()))
