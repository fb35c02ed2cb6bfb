"""The test of motifs in stretches of DNA: one scan gives every motif's evidence for every contrast."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol, Self

import numpy as np

from sitesift.core.motif import Motif
from sitesift.core.sequences import SequenceSet
from sitesift.enrichment.affinity import AffinityModels, affinity
from sitesift.regions.composition import Composition
from sitesift.scan.engine import Target
from sitesift.scan.letter_counts import word_counts
from sitesift.scan.tallies import Cells
from sitesift.stats.adjusted import Design, Evidence


class MotifTest(Protocol):
    @property
    def sequences(self) -> SequenceSet:
        """The real DNA that the test looks at."""

    def on(self, masked: SequenceSet) -> "MotifTest":
        """The same test after some letters of `sequences` became N."""

    def evidence(self, motifs: Sequence[Motif], threads: int = 1, label: str = "") -> Evidence: ...


class Contrasts(Protocol):
    def test(self, features: np.ndarray) -> Evidence:
        """The evidence [motif, contrast] of features [motif, stretch]."""


def adjusted_for(yes: np.ndarray, sizes: np.ndarray) -> Callable[[np.ndarray], list[Design]]:
    """A `refit` for Yes and No. The sizes stay as they were: after masking they would tell which stretches are Yes."""
    return lambda pairs: [Design.adjusted(yes, Composition(pairs, sizes).covariates())]


@dataclass(frozen=True)
class AffinityTest:
    """Each stretch has one affinity for each motif, and the designs test those against labels or values."""

    sequences: SequenceSet
    designs: Sequence[Contrasts]
    cells: Cells  # one for each stretch
    starts: np.ndarray  # of the stretches, in the sequences' letters
    lengths: np.ndarray
    usable: np.ndarray | None = None  # the stretches that the designs know of, if not all
    refit: Callable[[np.ndarray], Sequence[Contrasts]] | None = None  # the designs for other `Composition.pairs`
    _words: dict[int, np.ndarray] = field(default_factory=dict, init=False)  # by width

    @classmethod
    def of(cls, sequences: SequenceSet, designs: Sequence[Contrasts]) -> Self:
        """With whole sequences as the stretches."""
        cells = Cells(len(sequences), np.arange(len(sequences)))
        return cls(sequences, designs, cells, sequences.starts, sequences.lengths)

    @cached_property
    def target(self) -> Target:
        return Target.of(self.sequences)

    @cached_property
    def composition(self) -> Composition:
        return Composition.of_stretches(self.sequences.letters, self.starts, self.lengths)

    def words(self, widths: np.ndarray) -> list[np.ndarray]:
        """[motif, stretch]: the words that can be scored. An N costs a wide motif more of them than a narrow one."""
        if new := sorted(set(widths.tolist()).difference(self._words)):
            counts = word_counts(self.sequences.letters, self.starts, self.lengths, np.array(new))
            self._words.update(zip(new, counts, strict=True))
        return [self._words[width] for width in widths.tolist()]

    def on(self, masked: SequenceSet) -> Self:
        """Masked sites no longer count in the composition either, or allowing for it would favour other motifs."""
        test = replace(self, sequences=masked)
        if self.refit is None:
            return test
        pairs = test.composition.pairs
        return replace(test, designs=self.refit(pairs if self.usable is None else pairs[self.usable]))

    def evidence(self, motifs: Sequence[Motif], threads: int = 1, label: str = "") -> Evidence:
        return AffinityModels.of(motifs).tested(self.target, self.cells, self.evidence_of_sums, threads, label)

    def evidence_of_sums(self, sums: np.ndarray, widths: np.ndarray) -> Evidence:
        """For a caller that scans `target` itself, and has the `odds_sums` of `cells`. They are overwritten."""
        features = affinity(sums, self.words(widths))
        if self.usable is not None:
            features = features.take(self.usable, axis=1)
        return Evidence.joined([design.test(features) for design in self.designs], axis=1)
