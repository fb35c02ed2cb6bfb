"""One scan for all conditions: each motif's evidence, and which motifs add to what stronger ones explain."""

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
from sitesift.stats.ranking import upper_tail

SAMPLED_AFFINITIES = 25_000_000  # kept from the scan, to tell how the motifs' affinities go together
MEMBERS_ALLOWED_FOR = 5  # of each independent group
LEAST_OWN_VARIANCE = 0.1  # of a motif's affinities; with less left, the motif only repeats stronger ones
LEAST_OWN_EFFECT = 0.5  # a straight line never takes out all that two motifs share, so a small rest proves nothing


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
        indices, parts = zip(*bundles, strict=True)
        return cls(Evidence.joined(parts, axis=0).take(np.argsort(np.concatenate(indices))), sample)

    def independent(self, groups: np.ndarray, significant: np.ndarray, max_q: float) -> np.ndarray:
        """[motif, condition]: whether a significant motif is of a group that is an independent signal there."""
        motifs = np.flatnonzero(significant.any(axis=1))
        sample = self.sample[motifs]
        correlations = sample @ sample.T
        independent = np.zeros_like(significant)
        level = max_q / len(groups)
        for condition in range(significant.shape[1]):
            z = self.evidence.z[motifs, condition]
            plain_z = self.evidence.effect[motifs, condition] / self.evidence.error[motifs, condition]
            own = np.flatnonzero(significant[motifs, condition])
            own = own[np.argsort(-np.abs(z[own]).round(6), kind="stable")]
            signals = _signals(z[own], plain_z[own], correlations[np.ix_(own, own)], groups[motifs[own]], level)
            independent[motifs[own], condition] = signals
        return independent


def _signals(
    z: np.ndarray, plain_z: np.ndarray, correlations: np.ndarray, groups: np.ndarray, level: float
) -> np.ndarray:
    """Going down one condition's significant motifs, test each group with the independent groups as covariates.

    `plain_z` is z before its tail was corrected. It is linear in the affinities, so that the test with more covariates
    follows from the correlations alone. By Benjamini and Hochberg's rule, the k-th signal needs p <= k * `level`.
    """
    independent = np.zeros(len(z), bool)
    found = 0
    left = plain_z.copy()  # of each motif's evidence
    variance_left = np.ones(len(z))
    loadings = np.zeros((0, len(z)))  # on the covariates so far, made orthogonal
    for leader in np.sort(np.unique(groups, return_index=True)[1]):
        share = left[leader] / plain_z[leader]
        if share < LEAST_OWN_EFFECT or variance_left[leader] < LEAST_OWN_VARIANCE:
            continue
        own_z = abs(z[leader]) * min(share / np.sqrt(variance_left[leader]), 1)
        if found and 2 * upper_tail(own_z) > (found + 1) * level:
            continue
        found += 1
        members = np.flatnonzero((groups == groups[leader]) & (z * z[leader] > 0))
        independent[members] = True
        for member in members[:MEMBERS_ALLOWED_FOR]:
            if variance_left[member] >= LEAST_OWN_VARIANCE:
                deviation = np.sqrt(variance_left[member])
                loading = (correlations[member] - loadings[:, member] @ loadings) / deviation
                left -= loading * left[member] / deviation
                variance_left -= loading**2
                loadings = np.vstack([loadings, loading])
    return independent
