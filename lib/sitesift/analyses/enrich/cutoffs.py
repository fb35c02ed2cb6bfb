"""The published search for the cut-off at which a motif's sites best tell Yes from No."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sitesift.core.motif import SiteModel
from sitesift.core.sequences import SequenceSet
from sitesift.core.work import in_threads
from sitesift.scan.engine import Bundle, Target
from sitesift.scan.tables import bundles
from sitesift.scan.tallies import Cells, ScoreLevels, scorable_positions
from sitesift.stats.ratios import Counts

SITE_RATES = (0.05, 0.02, 0.01, 0.005, 0.002, 0.001, 5e-4, 2e-4, 1e-4, 5e-5, 2e-5, 1e-5)
SAMPLE_PIECES, SAMPLE_LENGTH = 100, 110
MARGINS = (1.5, 6, np.inf)  # how many times the wanted rate a scan aims at; the next is tried if it fell short


@dataclass(frozen=True)
class Candidates:
    """Each motif's candidate cut-offs in ascending order, and what they count; all are [motif, candidate]."""

    cutoffs: np.ndarray
    sites: Counts
    sequences: Counts
    positions: np.ndarray  # [(Yes, No), motif]


def candidates(
    yes: SequenceSet, no: SequenceSet, models: Sequence[SiteModel], first_rate: float, each_strand: bool, threads: int
) -> Candidates:
    """The cut-offs at which the pooled sets have sites at `first_rate` per position and at each lower rate.

    A scan must reach down to the first candidate, which is not known beforehand. A sample of the sequences gives a
    floor below it, and the rare scan whose floor proves too high is repeated, so the sample affects only the time.
    """
    pooled = SequenceSet.concatenate([yes, no])
    is_no = (np.arange(len(pooled)) >= len(yes)).astype(np.int64)
    widths = np.array([model.width for model in models])
    positions = np.array([scorable_positions(one, widths) for one in (yes, no)])
    rates = np.array([first_rate, *(rate for rate in SITE_RATES if rate < first_rate)])
    ranks = np.ceil(positions.sum(axis=0)[:, None] * rates - 1e-9)
    target, sample = Target.of(pooled), Target.of(_sample(pooled, int(widths.max())))

    def histogram(indices: np.ndarray, floors: np.ndarray, where: Target, sets: np.ndarray) -> _Histogram:
        return _Histogram([models[index] for index in indices], floors, where, sets, each_strand)

    def count_bundle(indices: np.ndarray) -> np.ndarray:
        everything = np.full(len(indices), -np.inf)
        sampled = histogram(indices, everything, sample, np.zeros(len(sample), np.int64))
        found, pending = np.zeros((5, len(indices), len(rates))), np.arange(len(indices))
        for margin in MARGINS:
            depth = np.maximum(sampled.total[:, None], 1) * first_rate * margin / (1 + each_strand)
            floors = np.where(depth[:, 0] <= sampled.total, sampled.at(depth)[0][:, 0], -np.inf)
            counted = histogram(indices[pending], floors[pending], target, is_no)
            found[:, pending] = counted.at(ranks[indices[pending]])
            pending = pending[counted.total < ranks[indices[pending], 0]]
            if not len(pending):
                break
        return found

    groups = bundles(models)
    found = np.concatenate(in_threads(count_bundle, groups, threads, "Searching for cut-offs"), axis=1)
    found = found[:, np.argsort(np.concatenate(groups))]
    cutoffs, (yes_sites, no_sites, yes_hit, no_hit) = found[0], found[1:].astype(np.int64)
    length_share = (np.maximum(positions[0], 1) / np.maximum(positions, 1).sum(axis=0))[:, None]
    sites = Counts(yes_sites, no_sites, len(yes), len(no), length_share)
    sequences = Counts(yes_hit, no_hit, len(yes), len(no), np.full_like(length_share, len(yes) / len(pooled)))
    return Candidates(cutoffs, sites, sequences, positions)


def _sample(sequences: SequenceSet, widest: int) -> SequenceSet:
    spots = np.linspace(0, len(sequences.letters), SAMPLE_PIECES, endpoint=False).astype(np.int64)
    pieces = [sequences.letters[spot : spot + SAMPLE_LENGTH + widest] for spot in spots]
    return SequenceSet.from_letters(pieces)


class _Histogram:
    """How many sites, and sequences with a site, each set has at each score level of one bundle."""

    def __init__(
        self, models: list[SiteModel], floors: np.ndarray, target: Target, sets: np.ndarray, each_strand: bool
    ) -> None:
        self.levels, self.sets = ScoreLevels(models, floors), sets
        by_set, by_sequence = Cells(2, sets), Cells(len(sets), np.arange(len(sets)))
        sites, self.tops = self.levels.histogram(by_set), np.full((len(models), len(sets)), -1, np.int32)
        for hits in Bundle.of(models, np.arange(len(models)), floors).hits(target):
            self.levels.count_hits(hits, by_set, sites, each_strand)
            self.levels.raise_tops(hits, by_sequence, self.tops)
        self.from_top = sites[:, :, ::-1].cumsum(axis=2)  # [slot, set, levels below the highest]
        self.total = self.from_top[:, :, -1].sum(axis=1)

    def at(self, ranks: np.ndarray) -> np.ndarray:
        """At the scores with these pooled ranks [slot, k]: the score, Yes and No sites, Yes and No sequences."""
        pooled, last = self.from_top[:, 0] + self.from_top[:, 1], self.levels.count - 1
        depths = np.array([row.searchsorted(wanted) for row, wanted in zip(pooled, np.maximum(ranks, 1), strict=True)])
        depths, slots = np.minimum(depths, last), np.arange(len(ranks))[:, None]
        reached = self.tops[:, None, :] >= (last - depths)[:, :, None]
        sequences = [np.count_nonzero(reached[:, :, self.sets == number], axis=2) for number in (0, 1)]
        scores = (self.levels.floors[:, None] + last - depths) / self.levels.per_unit
        return np.array([scores, self.from_top[slots, 0, depths], self.from_top[slots, 1, depths], *sequences])
