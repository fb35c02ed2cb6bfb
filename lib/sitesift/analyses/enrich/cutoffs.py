"""Counts of sites in Yes and No: at the candidates of the published cut-off search, and where most true sites pass."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from sitesift.core.motif import SiteModel
from sitesift.core.sequences import SequenceSet
from sitesift.core.work import in_threads
from sitesift.enrichment.shared_scan import SharedScan
from sitesift.enrichment.shares import largest_excess
from sitesift.scan.engine import Bundle, Target
from sitesift.scan.letter_counts import scorable_positions
from sitesift.scan.tables import bundles
from sitesift.scan.tallies import Cells, ScoreLevels
from sitesift.stats.ratios import Counts

SITE_RATES = (0.05, 0.02, 0.01, 0.005, 0.002, 0.001, 5e-4, 2e-4, 1e-4, 5e-5, 2e-5, 1e-5)
SAMPLE_PIECES, SAMPLE_LENGTH = 100, 110
MARGINS = (1.3, 3, np.inf)  # how many times the wanted rate a scan aims at; the next is tried if it fell short


@dataclass(frozen=True)
class Candidates:
    """Each motif's candidate cut-offs in ascending order, and what they count; all are [motif, candidate]."""

    cutoffs: np.ndarray
    sites: Counts
    sequences: Counts
    yes_positions: np.ndarray  # [motif]
    no_positions: np.ndarray
    shares: pd.DataFrame  # a row for each motif: site_cutoff, yes_share and no_share
    depleted_shares: pd.DataFrame  # the same for a motif whose true sites are in No


@dataclass(frozen=True)
class _Tally:
    """One motif's counts at cut-offs in descending order."""

    cutoffs: np.ndarray
    yes_sites: np.ndarray
    no_sites: np.ndarray
    yes_sequences: np.ndarray
    no_sequences: np.ndarray

    @property
    def sites(self) -> np.ndarray:
        return self.yes_sites + self.no_sites

    def steps_to(self, sites: np.ndarray | float) -> np.ndarray:
        """The first cut-offs that pass this many sites, or the last cut-off."""
        return np.minimum(self.sites.searchsorted(np.maximum(sites, 1)), len(self.cutoffs) - 1)

    def take(self, steps: np.ndarray | slice) -> "_Tally":
        return _Tally(*(counts[steps] for counts in vars(self).values()))


def candidates(
    yes: SequenceSet,
    no: SequenceSet,
    models: Sequence[SiteModel],
    first_rate: float,
    each_strand: bool,
    threads: int,
    shared: SharedScan | None = None,
) -> Candidates:
    """The cut-offs at which the pooled sets have sites at `first_rate` per position and at each lower rate.

    A scan must reach down to the first candidate, which is not known beforehand. A sample of the sequences gives a
    floor below it, and the rare scan whose floor proves too high is repeated, so the sample affects only the time.
    The first scan's hits also go to `shared`.
    """
    widths = np.array([model.width for model in models])
    yes_positions, no_positions = scorable_positions(yes, widths), scorable_positions(no, widths)
    rates = np.array([first_rate, *(rate for rate in SITE_RATES if rate < first_rate)])
    wanted_sites = np.ceil((yes_positions + no_positions)[:, None] * rates - 1e-9)
    pooled = SequenceSet.concatenate([yes, no])
    sampled_sequences = _sample(pooled, int(widths.max()))
    target, sample = Target.of(pooled), Target.of(sampled_sequences)
    sampled_words = scorable_positions(sampled_sequences, widths)
    at_candidates: dict[int, _Tally] = {}
    above_first: dict[int, _Tally] = {}

    def count_bundle(indices: np.ndarray) -> None:
        above_average = np.array([_score_above_average(models[index]) for index in indices])
        sampled = _tallies(models, indices, above_average, sample, 0, False)
        pending = dict(zip(indices.tolist(), sampled, strict=True))
        for margin in MARGINS:
            rate = first_rate * margin / (1 + each_strand)
            floors = np.array([_cutoff_at_rate(tally, sampled_words[index], rate) for index, tally in pending.items()])
            sharing = shared if margin == MARGINS[0] else None
            counted = _tallies(models, np.array(list(pending)), floors, target, len(yes), each_strand, sharing)
            for index, tally in zip(list(pending), counted, strict=True):
                steps = tally.steps_to(wanted_sites[index])
                at_candidates[index] = tally.take(steps)
                above_first[index] = tally.take(slice(steps[0] + 1))
                if tally.sites[-1] >= wanted_sites[index, 0]:
                    del pending[index]
            if not pending:
                return

    in_threads(count_bundle, bundles(models), threads, "Searching for cut-offs")

    def stacked(name: str) -> np.ndarray:
        return np.array([getattr(at_candidates[index], name) for index in range(len(models))])

    in_order = [above_first[index] for index in range(len(models))]
    yes_size, no_size = np.maximum(yes_positions, 1)[:, None], np.maximum(no_positions, 1)[:, None]
    sequence_share = np.full(yes_size.shape, len(yes) / len(pooled))
    return Candidates(
        cutoffs=stacked("cutoffs"),
        sites=Counts(stacked("yes_sites"), stacked("no_sites"), len(yes), len(no), yes_size / (yes_size + no_size)),
        sequences=Counts(stacked("yes_sequences"), stacked("no_sequences"), len(yes), len(no), sequence_share),
        yes_positions=yes_positions,
        no_positions=no_positions,
        shares=_shares(in_order, len(yes), len(no), depleted=False),
        depleted_shares=_shares(in_order, len(yes), len(no), depleted=True),
    )


def _sample(sequences: SequenceSet, widest: int) -> SequenceSet:
    spots = np.linspace(0, len(sequences.letters), SAMPLE_PIECES, endpoint=False).astype(np.int64)
    return SequenceSet.from_letters([sequences.letters[spot : spot + SAMPLE_LENGTH + widest] for spot in spots])


def _score_above_average(model: SiteModel) -> float:
    """One standard deviation above the mean of random words, which far more words reach than any candidate passes."""
    return float(model.weights.mean(axis=1).sum() + np.sqrt(model.weights.var(axis=1).sum()))


def _cutoff_at_rate(sampled: _Tally, words: int, rate: float) -> float:
    return float(sampled.cutoffs[sampled.steps_to(rate * words)]) if rate <= 1 and words else -np.inf


def _shares(tallies: list[_Tally], yes_count: int, no_count: int, depleted: bool) -> pd.DataFrame:
    rows = []
    for tally in tallies:
        yes_shares, no_shares = tally.yes_sequences / yes_count, tally.no_sequences / no_count
        best = largest_excess(no_shares, yes_shares) if depleted else largest_excess(yes_shares, no_shares)
        rows.append((tally.cutoffs[best], yes_shares[best], no_shares[best]))
    return pd.DataFrame(rows, columns=["site_cutoff", "yes_share", "no_share"])


def _tallies(
    library: Sequence[SiteModel],
    indices: np.ndarray,
    floors: np.ndarray,
    target: Target,
    yes_count: int,
    each_strand: bool,
    shared: SharedScan | None = None,
) -> list[_Tally]:
    """For one bundle of models, from their highest scores down to their floors. The Yes sequences come first."""
    models = [library[index] for index in indices]
    if shared:
        floors = np.minimum(floors, shared.library.floors[indices])
    batches = Bundle.of(models, np.arange(len(models)), floors).hits(target)
    levels = ScoreLevels(models, floors)
    by_set = Cells(2, (np.arange(len(target)) >= yes_count).astype(np.int64))
    count = partial(shared.tally, indices, levels) if shared else levels.tally
    counted = count(batches, counted=by_set, each_strand=each_strand, tops_of=len(target))
    sites, tops = counted.histogram, counted.tops

    tallies = []
    highest_levels = levels.steps(np.array([model.highest for model in models])) - levels.floors
    for scores, own_sites, own_tops, highest in zip(levels.scores(), sites, tops, highest_levels, strict=True):
        sequences = [np.bincount(part + 1, minlength=levels.count + 1)[1:] for part in np.split(own_tops, [yes_count])]
        from_top = [counts[highest::-1].cumsum() for counts in (*own_sites, *sequences)]
        tallies.append(_Tally(scores[highest::-1], *from_top))
    return tallies
