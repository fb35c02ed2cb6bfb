"""The test for sequences that come without any control.

All real DNA differs from its shuffles, in every genome and for hundreds of motifs. So a motif has to beat the shuffles
by more than unbound DNA does, or else gather in the sequences' middles, for which their own ends are the control.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from sitesift.core.motif import Motif
from sitesift.core.sequences import SequenceSet
from sitesift.enrichment.affinity import AffinityModels, affinity
from sitesift.enrichment.centrality import against_ends
from sitesift.enrichment.testing import AffinityTest
from sitesift.regions.composition import Composition
from sitesift.regions.controls import shuffles_of
from sitesift.scan.engine import Target
from sitesift.scan.tallies import Cells
from sitesift.stats.adjusted import Design, Evidence, better_of

RING_EDGES, RING_WEIGHTS = (15, 40), np.array([1, 0.5, 0.15])  # by a site's distance from the summit
# How far unbound DNA lies from its shuffles, as the mean and spread over motifs of z for one sequence of 200 bp.
UNBOUND_MEAN, UNBOUND_SPREAD = 0.05, 0.1


@dataclass(frozen=True)
class ShuffleTest:
    sequences: SequenceSet  # with their repeats masked
    seed: int

    def on(self, masked: SequenceSet) -> Self:
        """What is left is shuffled anew, so that it has the composition of its shuffles again."""
        return replace(self, sequences=masked)

    def evidence(self, motifs: Sequence[Motif], threads: int = 1, label: str = "") -> Evidence:
        library = AffinityModels.of(motifs)
        found = self.against_shuffles(library, threads, label)
        z = (found.z - UNBOUND_MEAN * self.amount) / np.hypot(1, UNBOUND_SPREAD * self.amount)
        if test := self._against_ends:
            central = library.tested(test.target, test.cells, test.evidence_of_sums, threads)
            z = better_of(z, central.z, np.zeros_like(z))
        return found.with_z(z)

    @property
    def amount(self) -> float:
        """By how much a given difference from the shuffles raises z here, compared with one sequence of 200 bp."""
        pooled, _ = self._pooled
        shuffled_share = 1 - len(self.sequences) / len(pooled)
        return np.sqrt(shuffled_share * self.sequences.known_bases().sum() / 200)

    def against_shuffles(self, library: AffinityModels, threads: int, label: str = "") -> Evidence:
        """If all summits are at one offset, sites near it are also tried with more weight."""
        pooled, target = self._pooled
        design = Design.paired(len(self.sequences), len(pooled) // len(self.sequences) - 1)
        if np.ptp(pooled.summits):
            plain = AffinityTest.of(pooled, [design])
            return library.tested(target, plain.cells, plain.evidence_of_sums, threads, label)

        sizes = Composition.of(pooled).sizes
        rings = np.digitize(np.abs(np.arange(pooled.lengths.max()) - pooled.summits[0]), RING_EDGES, right=True)
        count = len(RING_WEIGHTS)
        central_weights = RING_WEIGHTS / RING_WEIGHTS[rings].mean()

        def test(sums: np.ndarray, widths: np.ndarray) -> Evidence:
            by_ring = sums.reshape(len(sums), len(pooled), count)
            even = affinity(by_ring @ np.ones(count), [sizes] * len(sums))
            return design.test_better(even, affinity(by_ring @ central_weights, [sizes] * len(sums)))

        cells = Cells(count * len(pooled), count * np.arange(len(pooled)), rings)
        return library.tested(target, cells, test, threads, label)

    @cached_property
    def _pooled(self) -> tuple[SequenceSet, Target]:
        pooled = SequenceSet.concatenate([self.sequences, shuffles_of(self.sequences, self.seed)])
        return pooled, Target.of(pooled)

    @cached_property
    def _against_ends(self) -> AffinityTest | None:
        return against_ends(self.sequences)
