"""Which groups of motifs add to what the stronger ones of their condition explain, without another scan."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from sitesift.analyses.activity.evidence import Scanned
from sitesift.core.motif import Motif
from sitesift.motifs.lookalikes import SIMILARITY
from sitesift.motifs.similarity import Targets
from sitesift.stats.ranking import upper_tail

MEMBERS_ALLOWED_FOR = 5  # of each independent group
LEAST_OWN_VARIANCE = 0.1  # of a motif's affinities; with less left, the motif only repeats stronger ones
LEAST_OWN_EFFECT = 0.5  # a straight line never takes out all that two motifs share, so a small rest proves nothing


def independent_motifs(
    scanned: Scanned, library: Sequence[Motif], groups: np.ndarray, significant: np.ndarray, max_q: float
) -> np.ndarray:
    """[motif, condition]: whether a significant motif is of a group that is an independent signal there.

    Going down a condition's significant motifs, each group is tested with the signals so far as covariates. By
    Benjamini and Hochberg's rule, the k-th signal needs p <= k * `max_q` / motifs.
    """
    motifs = np.flatnonzero(significant.any(axis=1))
    sample = scanned.sample[motifs]
    correlations = sample @ sample.T
    evidence = scanned.evidence.take(motifs)
    targets = Targets([library[motif] for motif in motifs.tolist()])

    @cache
    def lookalikes(place: int) -> np.ndarray:
        return targets.align(library[motifs[place]]).similarity >= SIMILARITY

    independent = np.zeros_like(significant)
    for condition in range(significant.shape[1]):
        z = evidence.z[:, condition]
        ranked = np.flatnonzero(significant[motifs, condition])
        ranked = ranked[np.argsort(-np.abs(z[ranked]).round(6), kind="stable")]
        ranked_groups = groups[motifs[ranked]]
        rest = _Unexplained(evidence.effect[:, condition] / evidence.error[:, condition], correlations)
        resembles_signal = np.zeros(len(motifs), bool)  # a look-alike may have joined a group that is closer still
        found = 0
        for first in np.sort(np.unique(ranked_groups, return_index=True)[1]):
            leader = ranked[first]
            p_value = 2 * upper_tail(abs(z[leader]) * rest.kept(leader))
            is_too_weak = found > 0 and p_value > (found + 1) * max_q / len(library)
            if resembles_signal[leader] or is_too_weak:
                continue
            found += 1
            resembles_signal |= lookalikes(leader)
            members = ranked[(ranked_groups == ranked_groups[first]) & (z[ranked] * z[leader] > 0)]
            independent[motifs[members], condition] = True
            for member in members[:MEMBERS_ALLOWED_FOR]:
                rest.allow_for(member)
    return independent


class _Unexplained:
    """What is left of each motif's evidence as other motifs become covariates.

    `plain_z` is z before its tail was corrected. It is linear in the affinities, so that the test with more covariates
    follows from their correlations alone.
    """

    def __init__(self, plain_z: np.ndarray, correlations: np.ndarray) -> None:
        self._plain_z = plain_z
        self._correlations = correlations
        self._left = plain_z.copy()
        self._variance_left = np.ones(len(plain_z))
        self._loadings = np.zeros((0, len(plain_z)))  # on the covariates so far, made orthogonal

    def kept(self, motif: int) -> float:
        """The share of its z that a motif keeps, or 0 if it only repeats the covariates."""
        share = self._left[motif] / self._plain_z[motif]
        if share < LEAST_OWN_EFFECT or self._variance_left[motif] < LEAST_OWN_VARIANCE:
            return 0
        return min(share / np.sqrt(self._variance_left[motif]), 1)

    def allow_for(self, motif: int) -> None:
        if self._variance_left[motif] < LEAST_OWN_VARIANCE:
            return
        deviation = np.sqrt(self._variance_left[motif])
        loading = (self._correlations[motif] - self._loadings[:, motif] @ self._loadings) / deviation
        self._left -= loading * self._left[motif] / deviation
        self._variance_left -= loading**2
        self._loadings = np.vstack([self._loadings, loading])
