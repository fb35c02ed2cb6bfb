"""One scan for all conditions: each motif's evidence, and a sample of its affinities."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from sitesift.core.motif import Motif
from sitesift.core.sequences import SequenceSet
from sitesift.enrichment.affinity import AffinityModels, affinity, odds_sums
from sitesift.enrichment.testing import AffinityTest
from sitesift.scan.engine import Hits, scan
from sitesift.stats.adjusted import Evidence
from sitesift.stats.conditions import ConditionDesign

SAMPLED_AFFINITIES = 25_000_000  # kept from the scan, to tell how the motifs' affinities go together


@dataclass(frozen=True)
class Scanned:
    evidence: Evidence  # [motif, condition, and any further contrasts of the design]
    sample: np.ndarray  # the residual affinities [motif, sequence] of some sequences, each row of length 1

    @classmethod
    def of(cls, sequences: SequenceSet, motifs: Sequence[Motif], design: ConditionDesign, threads: int) -> Self:
        """The sequences must be in an order that looks random."""
        test = AffinityTest.of(sequences, [design])
        library = AffinityModels.of(motifs)
        sample = np.empty((len(motifs), min(len(sequences), SAMPLED_AFFINITIES // len(motifs))), np.float32)

        def use(indices: np.ndarray, batches: Iterator[Hits]) -> tuple[np.ndarray, Evidence]:
            bundle = library.take(indices)
            sums = odds_sums(batches, bundle.levels(), test.cells)
            residuals = design.residuals_of(affinity(sums, test.words(bundle.widths)))
            kept = residuals[:, : sample.shape[1]]
            sample[indices] = kept / np.linalg.norm(kept, axis=1, keepdims=True).clip(min=1e-20)
            return indices, design.test_residuals(residuals)

        bundles = scan(test.target, library.models, library.floors, use, threads, "Testing motifs")
        return cls(Evidence.in_order(bundles), sample)
