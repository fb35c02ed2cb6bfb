"""A test's evidence from the hits of a scan that its tool makes anyway, so that the library is scanned only once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from sitesift.core.motif import Motif
from sitesift.enrichment.affinity import AffinityModels, softened_odds
from sitesift.enrichment.testing import AffinityTest
from sitesift.scan.engine import Hits
from sitesift.scan.tallies import Gaps, ScoreLevels, Tally
from sitesift.stats.adjusted import Evidence


class SharedScan:
    """The tool scans `library.models` down to `library.floors` or lower, and passes each bundle's hits through here."""

    def __init__(self, test: AffinityTest, motifs: Sequence[Motif]) -> None:
        self.test = test
        self.library = AffinityModels.of(motifs)
        self.cells = test.cells
        self._parts: list[tuple[np.ndarray, Evidence]] = []

    def before_masking(self, rows: np.ndarray, scanned: int) -> None:
        """The scan is of `scanned` sequences, of which the test's are these `rows`, with some letters masked since."""
        cells, starts = np.full(scanned, -1), np.zeros(scanned, np.int64)
        cells[rows], starts[rows] = self.cells.by_sequence, self.test.sequences.starts
        self.cells = replace(self.cells, by_sequence=cells, gaps=Gaps.of(self.test.sequences.letters, starts))

    def tally(self, indices: np.ndarray, levels: ScoreLevels, batches: Iterator[Hits], **wanted: Any) -> Tally:
        """The tool's own `levels.tally`, in the course of which the test gets its sums."""
        bundle = self.library.take(indices)
        counts = levels.floors[:, None] + np.arange(levels.count) >= bundle.levels().floors[:, None]
        tally = levels.tally(batches, self.cells, counts * softened_odds(levels), **wanted)
        self._parts.append((indices, self.test.evidence_of_sums(tally.sums, bundle.widths)))
        return tally

    def evidence(self) -> Evidence:
        """Once every bundle has passed."""
        return Evidence.in_order(self._parts)
