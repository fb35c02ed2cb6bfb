"""How well matrices tell Yes from the control, by the best site in each sequence. One scan serves up to 32."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numba import uint64 as u

from sitesift.analyses.discover.sample import TERMS, Sample, Tally
from sitesift.core.motif import Motif
from sitesift.core.work import in_threads
from sitesift.scan.engine import Bundle
from sitesift.scan.jit import kernel
from sitesift.scan.models import site_model
from sitesift.scan.tables import SLOTS

WEAKEST = 5.0  # bits; no weaker word is taken for a site
PER_BIT = 4
LEVELS = 100  # of scores. Level 0 stands for no site
LEAST_FOLD = 1.2  # the wide cut-off is the score at which Yes has this many times the sites that chance would give


def _profiles(spreads: Sequence[float]) -> np.ndarray:
    """The bits that a site loses by its distance from the middle, [distance, profile]: a bell on a low base."""
    bells = np.exp(-0.5 * (np.arange(500)[:, None] / spreads) ** 2)
    return np.log2(0.02 + 0.98 * bells)


ANYWHERE = _profiles([np.inf])
ANYWHERE_OR_CENTRAL = _profiles([np.inf, 100, 40, 17])


@dataclass(frozen=True)
class Fit:
    frequencies: np.ndarray  # [position, ACGT]
    evidence: float  # at the best cut-off and profile
    sites: np.ndarray  # the best one in each sequence, as 2 * offset + strand
    levels: np.ndarray  # of those sites' scores
    strict_cutoff: int  # the level that gives that evidence
    wide_cutoff: int  # the level that takes in nearly all true sites

    def weights(self, cutoff: int) -> np.ndarray:
        """A soft cut-off: a site counts half at it, and its odds double with each bit."""
        return (self.levels > 0) / (1 + np.exp2((cutoff - 0.5 - self.levels) / PER_BIT))


def fitted(sample: Sample, matrices: Sequence[np.ndarray], profiles: np.ndarray, threads: int) -> list[Fit]:
    bundles = [matrices[first : first + SLOTS] for first in range(0, len(matrices), SLOTS)]
    return [fit for bundle in bundles for fit in _fitted_together(sample, bundle, profiles, threads)]


def _fitted_together(sample: Sample, matrices: Sequence[np.ndarray], profiles: np.ndarray, threads: int) -> list[Fit]:
    levels, sites = _best_sites(sample, matrices, profiles, threads)
    histogram = np.zeros((*levels.shape[1:], LEVELS, TERMS))
    _count_levels(levels, sample.terms, histogram)
    tally = Tally.of(histogram[:, :, :0:-1].cumsum(axis=2)[:, :, ::-1])  # [matrix, profile, cut-off from level 1]
    evidence = sample.evidence(tally)
    excess = tally.yes - LEAST_FOLD * tally.odds * tally.control

    fits = []
    for slot, matrix in enumerate(matrices):
        profile, strongest = np.unravel_index(evidence[slot].argmax(), evidence.shape[1:])
        wide = min(strongest, excess[slot, profile].argmax())
        own = np.s_[:, slot, profile]
        best = evidence[slot, profile, strongest]
        fits.append(Fit(matrix, best, sites[own].copy(), levels[own].copy(), int(strongest + 1), int(wide + 1)))
    return fits


def _best_sites(
    sample: Sample, matrices: Sequence[np.ndarray], profiles: np.ndarray, threads: int
) -> tuple[np.ndarray, np.ndarray]:
    """The level and the place of each best site, both [sequence, matrix, profile]."""
    gc = sample.background[1:3].sum()
    models = [site_model(Motif("", "", matrix), "log_odds", background_gc=gc) for matrix in matrices]
    floors = np.array([min(WEAKEST, model.highest - 2) for model in models])
    widths = np.array([model.width for model in models])
    bundle = Bundle.of(models, np.arange(len(models)), floors)
    count = len(sample.sequences)
    levels = np.zeros((count, len(models), profiles.shape[1]), np.uint16)
    sites = np.zeros(levels.shape, np.int32)

    def scan_part(part: slice) -> None:
        lengths = sample.sequences.lengths[part]
        for hits in bundle.hits(sample.target.part(part)):
            _keep_best(hits.places, hits.scores, floors - 1, widths, lengths, profiles, levels[part], sites[part])

    step = -(-count // threads)
    in_threads(scan_part, [slice(first, first + step) for first in range(0, count, step)], threads)
    return levels, sites


@kernel
def _keep_best(
    places: np.ndarray,
    scores: np.ndarray,
    zeros: np.ndarray,
    widths: np.ndarray,
    lengths: np.ndarray,
    profiles: np.ndarray,
    levels: np.ndarray,
    sites: np.ndarray,
) -> None:
    """Update `levels` and `sites` with a batch of hits. `zeros` has each matrix's score at level 0."""
    for hit in range(len(places)):
        sequence, offset, slot = u(places[hit, 0]), places[hit, 1], u(places[hit, 2])
        minus = scores[hit, 1] > scores[hit, 0]
        score = (scores[hit, 1] if minus else scores[hit, 0]) - zeros[slot]
        distance = u(min(abs(2 * offset + widths[slot] - lengths[sequence]) >> 1, len(profiles) - 1))
        for profile in range(profiles.shape[1]):
            level = int((score + profiles[distance, profile]) * PER_BIT)
            if level > levels[sequence, slot, profile]:
                levels[sequence, slot, profile] = level
                sites[sequence, slot, profile] = 2 * offset + minus


@kernel
def _count_levels(levels: np.ndarray, terms: np.ndarray, histogram: np.ndarray) -> None:
    for sequence in range(levels.shape[0]):
        for slot in range(levels.shape[1]):
            for profile in range(levels.shape[2]):
                level = u(min(levels[sequence, slot, profile], LEVELS - 1))
                for term in range(TERMS):
                    histogram[slot, profile, level, term] += terms[sequence, term]
