"""Each place once. Tests take sequences as independent draws, which overlapping windows and paralogues are not."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from sitesift.core.sequences import SequenceSet
from sitesift.regions.repeats import Copies

SAME_PLACE, NEAR_IDENTICAL = 97, 75  # percent identity


@dataclass(frozen=True)
class Places:
    """A set's sequences, told apart by their letters. All members are in the order of that set.

    Which of several copies stands for them depends on their letters alone, so it cannot favour Yes or No.
    """

    masked: SequenceSet  # with N for each stretch that is near-identical to one in another sequence, which stays
    kept: np.ndarray  # false for a sequence that is mostly such stretches
    numbers: np.ndarray  # equal for sequences that are mostly the very same DNA

    @classmethod
    def of(cls, sequences: SequenceSet, keep_repeats: bool = False, most: float = 0.5) -> Self:
        """With `keep_repeats` nothing is masked, and only sequences from the very same place count once.

        "Mostly" means for more than the share `most` of a sequence's known letters.
        """
        order = np.argsort(sequences.digests, kind="stable")
        ordered = sequences.take(order)
        copies = Copies.of(ordered)
        identical = pd.Index(ordered.digests).duplicated()
        allowed = most * ordered.known_bases()
        same_place = ordered.counts(copies.identity >= SAME_PLACE) > allowed
        originals = np.where(identical, np.arange(len(order)) - 1, np.where(same_place, copies.originals, -1))

        copied = copies.identity >= NEAR_IDENTICAL
        copies_another = copies.originals != np.arange(len(order))
        left_out = identical | (copies_another & (same_place if keep_repeats else ordered.counts(copied) > allowed))
        back = np.argsort(order)
        masked = sequences if keep_repeats else ordered.masked(copied).take(back)
        return cls(masked, ~left_out[back], _roots(originals)[back])

    @property
    def sequences(self) -> SequenceSet:
        return self.masked.take(self.kept)

    def in_both(self, first: int) -> np.ndarray:
        """For a set of `first` sequences followed by another set: whether each is at a place that both have."""
        return np.isin(self.numbers, np.intersect1d(self.numbers[:first], self.numbers[first:]))


def _roots(originals: np.ndarray) -> np.ndarray:
    """Follow each sequence's chain of originals to the one that copies no other."""
    roots = np.where(originals < 0, np.arange(len(originals)), originals)
    while (roots[roots] != roots).any():
        roots = roots[roots]
    return roots
