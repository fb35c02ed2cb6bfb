"""Yes sequences with one control, and a quick form of the adjusted test for the many counts that a search makes."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy.special import xlogy

from sitesift.core.motif import Motif
from sitesift.core.sequences import SequenceSet
from sitesift.enrichment.independence import mask_sites
from sitesift.enrichment.testing import adjusted_for
from sitesift.regions.composition import Composition
from sitesift.regions.controls import shuffles_of
from sitesift.scan.engine import Target
from sitesift.scan.models import background
from sitesift.stats.adjusted import Design

LONGEST = 1000  # in a longer sequence, the best site is too often there by chance
HEAVIEST = 3  # so that no matrix hangs on the few control sequences of a rare composition
TERMS = 3
TINY = 1e-9


class Margin(NamedTuple):
    """An excess over shuffles that counts for nothing."""

    fold: float
    share: float  # of the Yes sequences, on top of that


NO_MARGIN = Margin(1, 0)
USUAL = Margin(1.3, 0.005)  # most words are a little commoner in real DNA than in its shuffles


@dataclass(frozen=True)
class Tally:
    """Sums over the sequences that hold something, such as a word. The arrays may have any shape."""

    yes: np.ndarray  # how many of them are Yes sequences
    control: np.ndarray
    expected: np.ndarray  # how many would be Yes sequences, to judge by their composition alone

    @classmethod
    def of(cls, sums: np.ndarray) -> Self:
        """From sums of `Sample.terms`, which lie along the last axis."""
        return cls(*np.moveaxis(sums.astype(float), -1, 0))

    @property
    def odds(self) -> np.ndarray:
        """The Yes sequences that each of these control sequences stands for."""
        return np.maximum(self.expected, TINY) / np.maximum(self.yes + self.control - self.expected, TINY)


@dataclass(frozen=True)
class Sample:
    sequences: SequenceSet  # Yes, and then the control
    design: Design
    margin: Margin
    sizes: np.ndarray  # of the sequences before any erasing

    @classmethod
    def with_shuffles(cls, yes: SequenceSet, seed: int) -> Self:
        yes = _in_pieces(yes)
        pooled = SequenceSet.concatenate([yes, shuffles_of(yes, seed)])
        return cls(pooled, Design.paired(len(yes), len(pooled) // len(yes) - 1), USUAL, pooled.lengths)

    @classmethod
    def with_control(cls, yes: SequenceSet, no: SequenceSet) -> Self:
        yes = _in_pieces(yes)
        pooled = SequenceSet.concatenate([yes, _in_pieces(no)])
        composition = Composition.of(pooled)
        [design] = adjusted_for(np.arange(len(pooled)) < len(yes), composition.sizes)(composition.pairs)
        return cls(pooled, design, NO_MARGIN, composition.sizes)

    def without(self, motif: Motif) -> Self:
        """A sample with a real control after a motif's sites were erased, and so no longer count in the composition."""
        erased = mask_sites(self.sequences, [motif])
        [design] = adjusted_for(self.design.yes, self.sizes)(Composition.of(erased).pairs)
        return replace(self, sequences=erased, design=design)

    @cached_property
    def target(self) -> Target:
        return Target.of(self.sequences)

    @cached_property
    def yes_count(self) -> int:
        return int(self.design.yes.sum())

    @cached_property
    def background(self) -> np.ndarray:
        """The frequencies of A, C, G and T in the Yes sequences, over both strands."""
        a, c, g, t = np.bincount(self.sequences.letters[: self.sequences.starts[self.yes_count]], minlength=4)[:4] + 1
        return background((c + g) / (a + c + g + t))

    @cached_property
    def terms(self) -> np.ndarray:
        """What each sequence adds to a Tally, [sequence, term]."""
        return np.column_stack([self.design.yes, ~self.design.yes, self.design.chances])

    @cached_property
    def weights(self) -> np.ndarray:
        """1 for a Yes sequence, and for a control sequence the number of Yes sequences that it stands for."""
        chances = self.design.chances
        return np.where(self.design.yes, 1, np.minimum(chances / (1 - chances), HEAVIEST))

    def evidence(self, tally: Tally) -> np.ndarray:
        """The log likelihood ratio for an excess of Yes sequences, or 0. It steers the search, and is no p-value."""
        yes = np.maximum(tally.yes - self.margin.share * self.yes_count, 0)
        odds = self.margin.fold * tally.odds
        total = np.maximum(yes + tally.control, TINY)
        in_control = total / (1 + odds)
        in_yes = odds * in_control
        ratio = xlogy(yes, yes / in_yes) + xlogy(tally.control, tally.control / in_control)
        # The number of Yes sequences is fixed, so a count that takes in many of them varies less than a binomial one.
        left_out = np.maximum(1 - total / len(self.sequences), 0.3)
        return np.where(yes > in_yes, ratio / left_out, 0)


def _in_pieces(sequences: SequenceSet) -> SequenceSet:
    """Each sequence that is too long cut into an odd number of equal pieces, which leaves its middle a middle."""
    if sequences.lengths.max() <= LONGEST:
        return sequences
    counts = -(-sequences.lengths // LONGEST) | 1
    sequence = np.repeat(np.arange(len(sequences)), counts)
    piece = np.arange(len(sequence)) - np.searchsorted(sequence, sequence)
    sizes = (sequences.lengths // counts)[sequence]
    return sequences.cut(sequence, piece * sizes, sizes)
