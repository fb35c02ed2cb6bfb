"""The p-values of candidate motifs, as natural logarithms. Each allows for the search that found the candidate.

A candidate can prove itself in two ways. It is enriched over the control, by a test of its sketch. Or it gathers in the
sequences' middles, which is fresh evidence because the search for candidates does not look at positions.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import log_ndtr

from sitesift.analyses.discover.fits import ANYWHERE, fitted
from sitesift.analyses.discover.sample import Margin, Sample
from sitesift.analyses.discover.sketches import DETAILS, Sketch
from sitesift.core.motif import Motif
from sitesift.core.sequences import SequenceSet
from sitesift.enrichment.centrality import against_ends
from sitesift.enrichment.testing import AffinityTest

UNBOUND = Margin(2.5, 0.01)  # what the most extreme motifs of unbound DNA reach against its shuffles
HINT_P = 0.1


@dataclass(frozen=True)
class Enrichment:
    """One value for each candidate."""

    log_p: np.ndarray
    nominal_log_p: np.ndarray  # as if the candidate had been given

    @classmethod
    def of(cls, sample: Sample, matrices: Sequence[np.ndarray], shuffled: bool, threads: int) -> Self:
        sketches = [[Sketch.of(matrix, detail) for matrix in matrices] for detail in DETAILS]
        test = _against_shuffles if shuffled else _against_control
        nominal = np.array([test(sample, [sketch.frequencies for sketch in row], threads) for row in sketches])
        shares = np.array([[sketch.log_share for sketch in row] for row in sketches])
        return cls((nominal - shares).min(axis=0), nominal.min(axis=0))


def central_log_p(yes: SequenceSet, ranked: Sequence[np.ndarray], power: float, threads: int) -> np.ndarray:
    """For matrices that were found and ranked without a look at positions. Earlier ones get more of the allowance."""
    shares = np.arange(1.0, len(ranked) + 1) ** -power
    return np.nan_to_num(log_ndtr(-_central_z(yes, ranked, threads))) - np.log(shares / shares.sum())


def may_be_central_in_control(sample: Sample, matrices: Sequence[np.ndarray], threads: int) -> np.ndarray:
    """True for all if any is clearly central, since the control is then peaks too, or if there is no telling.

    A larger control is judged as if it had the size of Yes. A lean that only its size shows explains nothing in Yes.
    """
    control = sample.sequences.take(~sample.design.yes)
    shrink = np.sqrt(min(sample.yes_count / len(control), 1))
    log_p = log_ndtr(-shrink * _central_z(control, matrices, threads))
    are_peaks = np.isnan(log_p).any() or log_p.min() < np.log(HINT_P / len(matrices))
    return are_peaks | (log_p < np.log(HINT_P))


def _central_z(sequences: SequenceSet, matrices: Sequence[np.ndarray], threads: int) -> np.ndarray:
    """NaN if the sequences have no middles and ends to compare."""
    test = against_ends(sequences)
    return _z(test, matrices, threads) if test else np.full(len(matrices), np.nan)


def _against_control(sample: Sample, matrices: Sequence[np.ndarray], threads: int) -> np.ndarray:
    return log_ndtr(-_z(AffinityTest.of(sample.sequences, [sample.design]), matrices, threads))


def _against_shuffles(sample: Sample, matrices: Sequence[np.ndarray], threads: int) -> np.ndarray:
    """Chernoff's bound, whose slack pays for the choice among a sketch's few cut-offs."""
    return -np.array([fit.evidence for fit in fitted(replace(sample, margin=UNBOUND), matrices, ANYWHERE, threads)])


def _z(test: AffinityTest, matrices: Sequence[np.ndarray], threads: int) -> np.ndarray:
    z = test.evidence([Motif("", "", matrix) for matrix in matrices], threads).z[:, 0]
    return np.where(np.isnan(z), -np.inf, z)
