"""Each model's best site in each sequence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np
from numba import uint64 as u

from sitesift.core.brief import Brief
from sitesift.core.errors import OptionError
from sitesift.core.motif import Motif, SiteModel
from sitesift.core.sequences import SequenceSet
from sitesift.core.work import in_threads
from sitesift.scan import rescoring
from sitesift.scan.engine import TOLERANCE, Bundle, Hits, Target, filtered_hits
from sitesift.scan.jit import kernel
from sitesift.scan.models import site_model
from sitesift.scan.pvalues import ScoreDistribution
from sitesift.scan.random import STEP, scramble, seeded
from sitesift.scan.tables import bundles, make_tables

PART_BASES = 500_000  # sequences are taken in parts, whose running best sites stay in the CPU's cache


@dataclass(frozen=True)
class BestSites(Brief):
    """Arrays [model, sequence]. Where no word can be scored, the score is -inf and the offset -1."""

    scores: np.ndarray
    offsets: np.ndarray  # of the site's leftmost base
    minus: np.ndarray

    @property
    def found(self) -> np.ndarray:
        return self.offsets >= 0


def best_sites(
    sequences: SequenceSet, models: Sequence[SiteModel], threads: int = 1, tie_seed: int | None = None
) -> BestSites:
    """The top-scoring word of each sequence, on either strand.

    Ties go to the plus strand and then to the first position along the strand; with a `tie_seed`, to a random site.

    >>> model = site_model(Motif.from_counts("M", [[8, 1, 1, 0], [0, 6, 2, 2], [1, 1, 5, 3]]), "additive")
    >>> best = best_sites(SequenceSet.from_strings(["TTCGTA"]), [model])
    >>> best.scores.round(6).item(), best.offsets.item(), best.minus.item()
    (1.9, 2, True)
    """
    if any(model.core_cutoff for model in models):
        raise OptionError("best sites take no core cut-off; a search applies one.")
    target = Target.of(sequences)
    seeds = np.zeros(len(sequences), np.uint64) if tie_seed is None else seeded(sequences.digests, tie_seed) | 1
    scores = np.full((len(models), len(sequences)), -np.inf)
    sites = np.full(scores.shape, -2, np.int32)
    plain = np.flatnonzero([not model.window for model in models])
    groups = [plain[bundle] for bundle in bundles([models[index] for index in plain.tolist()])]
    groups += [np.array([index]) for index, model in enumerate(models) if model.window]
    shares = _parts(target, slice(0, len(target)), -(-len(sequences.letters) // threads))

    def scan_share(task: tuple[np.ndarray, slice]) -> None:
        indices, share = task
        members = [models[index] for index in indices]
        finder = _IpsFinder(members[0], sequences) if members[0].window else _SumFinder(members)
        for part in _parts(target, share, PART_BASES):
            shape = (part.stop - part.start, len(indices))
            top, site, rank = np.full(shape, -np.inf), np.full(shape, -2, np.int32), np.zeros(shape, np.uint64)
            for hits in finder.contenders(target.part(part)):
                _keep_best(hits.places, hits.scores, seeds[part], top, site, rank)
            scores[indices, part], sites[indices, part] = finder.final(top).T, site.T

    in_threads(scan_share, list(product(groups, shares)), threads)
    return BestSites(scores, sites >> 1, (sites & 1).astype(bool))


def good_sites(
    sequences: SequenceSet, motifs: Sequence[Motif], p_value: float, threads: int = 1, tie_seed: int | None = None
) -> BestSites:
    """Each motif's best log-odds site in each sequence, where it reaches a p-value or is the motif's best word."""
    models = [site_model(motif, "log_odds") for motif in motifs]
    cutoffs = np.array([ScoreDistribution.of(model).reachable_cutoff(p_value) for model in models])
    best = best_sites(sequences, models, threads, tie_seed)
    good = best.scores >= cutoffs[:, None] - TOLERANCE
    return BestSites(np.where(good, best.scores, -np.inf), np.where(good, best.offsets, -1), best.minus & good)


def _parts(target: Target, sequences: slice, bases: int) -> list[slice]:
    """Consecutive sequences in slices of about `bases` letters."""
    starts = target.starts[sequences]
    firsts = np.flatnonzero(np.diff((starts - starts[:1]) // max(bases, 1), prepend=-1)) + sequences.start
    return [slice(first, last) for first, last in pairwise([*firsts.tolist(), sequences.stop])]


class _SumFinder:
    """Only the words that come close to a model's least 8-bit loss in the sequence are scored."""

    def __init__(self, models: list[SiteModel]) -> None:
        spans = np.array([model.highest - model.weights.mean(axis=1).sum() for model in models])
        self.tables = make_tables(models, spans)
        self.cutoffs = np.array([model.lowest for model in models]) - TOLERANCE

    def contenders(self, target: Target) -> Iterator[Hits]:
        return filtered_hits(target, self.tables, self.cutoffs, near_best=True)

    def final(self, scores: np.ndarray) -> np.ndarray:
        return scores


class _IpsFinder:
    """Any word may be the best against its surroundings, so all are rescored."""

    def __init__(self, model: SiteModel, sequences: SequenceSet) -> None:
        self.model, self.letters = model, sequences.letters
        self.bundle = Bundle.of([model], np.array([0]), np.array([-np.inf]))

    def contenders(self, target: Target) -> Iterator[Hits]:
        for hits in self.bundle.hits(target):
            rescoring.standardise(hits, self.model, self.letters, target.starts, target.ends)
            yield hits

    def final(self, scores: np.ndarray) -> np.ndarray:
        return rescoring.ips_scores(scores)


@kernel
def _keep_best(
    places: np.ndarray, scores: np.ndarray, seeds: np.ndarray, top: np.ndarray, site: np.ndarray, rank: np.ndarray
) -> None:
    """Update the `top` score [sequence, slot] and its `site` (2 * offset + strand); the lower `rank` wins a tie."""
    for hit in range(len(places)):
        sequence, offset, slot = u(places[hit, 0]), places[hit, 1], u(places[hit, 2])
        plus, minus, seed = scores[hit, 0], scores[hit, 1], seeds[sequence]
        if seed:
            my_rank = scramble(seed + u(offset) * STEP)
            strand = minus > plus + (TOLERANCE if my_rank & u(1) == u(0) else -TOLERANCE)
        else:
            strand = minus > plus + TOLERANCE
            my_rank = ~u(offset) if strand else u(offset)
        score, held = minus if strand else plus, top[sequence, slot]
        if score > held + (-TOLERANCE if my_rank < rank[sequence, slot] else TOLERANCE):
            top[sequence, slot], site[sequence, slot], rank[sequence, slot] = score, 2 * offset + strand, my_rank
