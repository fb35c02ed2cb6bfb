"""The search: find the strongest motif, test it, erase its sites, and go again."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from sitesift.analyses.discover.fits import ANYWHERE_OR_CENTRAL, Fit, fitted
from sitesift.analyses.discover.identity import is_part
from sitesift.analyses.discover.refine import fine_fits, finished, palindromic_fits, rough_fits
from sitesift.analyses.discover.sample import Sample
from sitesift.analyses.discover.seeds import seed_words
from sitesift.analyses.discover.significance import Enrichment, central_log_p, may_be_central_in_control
from sitesift.analyses.discover.sketches import COARSE, Sketch
from sitesift.core.motif import Motif
from sitesift.core.sequences import SequenceSet
from sitesift.enrichment.independence import mask_sites
from sitesift.motifs.lookalikes import group_leaders
from sitesift.motifs.similarity import Targets

Test = Literal["enriched", "central"]
SAME_CANDIDATE = 0.85  # similarity
SAME_MOTIF = 0.8
COMPLEXITY_COST = 0.5  # the part of its sketch's cost by which a candidate is moved down the ranking
LEAST_EVIDENCE = 2.0
CONTENDERS = 4


class Stage(NamedTuple):
    """A batch of seeds, with its share of the chance of a false finding by the test of positions."""

    seeds: slice
    share: float
    power: float  # the candidate of rank r gets a part of that share in proportion to r ** -power


# The weaker seeds are tried only if the stronger ones give nothing. The shares sum to 1.
STAGES = [Stage(slice(0, 32), share=0.4, power=1.5), Stage(slice(32, 96), share=0.25, power=0.5)]
ENRICHED_SHARE = 0.35
# A central motif may be just as common in a No set of other peaks, so it must be enriched too. Where it may be
# central in No as well, that p-value is multiplied by this, because the matrix was fitted to the Yes sequences.
FITTED_TO_YES = 150


@dataclass(frozen=True)
class Finding:
    motif: Motif
    log_p: float
    test: Test  # the one that gave the p-value


@dataclass(frozen=True)
class _Candidate:
    sample: Sample  # in which it was found
    matrix: np.ndarray
    log_p: float
    test: Test


@dataclass(frozen=True)
class Search:
    yes: SequenceSet
    with_control: Sample | None  # None if there are only shuffles
    control_is_given: bool
    max_p: float
    seed: int
    threads: int

    def findings(self) -> Iterator[Finding]:
        """The significant motifs, each the strongest in what the earlier ones leave."""
        search = self
        earlier: list[Motif] = []
        remnants = 0
        while remnants <= len(earlier) and (finding := search.strongest()):
            # The weak sites that erasing leaves can add up to the same motif again.
            if earlier and Targets(earlier).align(finding.motif).similarity.max() >= SAME_MOTIF:
                remnants += 1
            else:
                earlier.append(finding.motif)
                yield finding
            search = search.without(finding.motif)

    def without(self, motif: Motif) -> "Search":
        erased = self.with_control and self.with_control.without(motif)
        return replace(self, yes=mask_sites(self.yes, [motif]), with_control=erased)

    def strongest(self) -> Finding | None:
        """Shuffles propose candidates even if there is a real control, which may have little DNA like that of Yes."""
        shuffles = Sample.with_shuffles(self.yes, self.seed)
        samples = [shuffles, self.with_control] if self.with_control else [shuffles]
        seeds = [seed_words(sample, STAGES[-1].seeds.stop, self.threads) for sample in samples]
        for stage in STAGES:
            candidates = [
                one for sample, words in zip(samples, seeds, strict=True) for one in self._tested(sample, words, stage)
            ]
            if significant := [one for one in candidates if np.exp(one.log_p) <= self.max_p]:
                return self._best_of(sorted(significant, key=lambda one: one.log_p)[:CONTENDERS], samples)
        return None

    def _best_of(self, contenders: list[_Candidate], samples: list[Sample]) -> Finding:
        """The first contender's motif, in the form that fits best. Others may be the same motif, or the whole of it."""
        fits: dict[int, Fit] = {}
        for sample in samples:
            own = [index for index, one in enumerate(contenders) if one.sample is sample]
            fits.update(
                zip(own, fine_fits(sample, [contenders[index].matrix for index in own], self.threads), strict=True)
            )
        motifs = [Motif("", "", fits[index].frequencies) for index in range(len(contenders))]
        is_same = Targets(motifs).align(motifs[0]).similarity >= SAME_MOTIF
        forms = [index for index, motif in enumerate(motifs) if is_same[index] or is_part(motifs[0], motif)]
        judged = fitted(samples[-1], [fits[index].frequencies for index in forms], ANYWHERE_OR_CENTRAL, self.threads)
        best = forms[int(np.argmax([fit.evidence for fit in judged]))]
        matrix = finished(contenders[best].sample, fits[best], self.threads).frequencies
        return Finding(Motif.from_counts("", matrix), contenders[0].log_p, contenders[0].test)

    def _tested(self, sample: Sample, words: list[np.ndarray], stage: Stage) -> list[_Candidate]:
        fits = rough_fits(sample, words[stage.seeds], self.threads)
        if not (matrices := _distinct_and_ranked(fits + palindromic_fits(sample, fits, self.threads))):
            return []
        real = self.with_control
        enrichment = Enrichment.of(real or sample, matrices, real is None, self.threads)
        central = central_log_p(self.yes, matrices, stage.power, self.threads) - np.log(stage.share)
        if real and not self.control_is_given:
            central = np.maximum(central + np.log(2), enrichment.nominal_log_p)  # two samples propose candidates
        elif sample is real:  # it was chosen for its difference from No, so only the test of that difference can judge
            central[:] = np.inf
        elif real:
            may_be_shared = may_be_central_in_control(real, matrices, self.threads)
            central = np.maximum(central, enrichment.nominal_log_p + may_be_shared * np.log(FITTED_TO_YES))
        enriched = enrichment.log_p - np.log(ENRICHED_SHARE)
        return [
            _Candidate(sample, matrix, min(one, other, 0), "enriched" if one <= other else "central")
            for matrix, one, other in zip(matrices, enriched, central, strict=True)
        ]


def _distinct_and_ranked(fits: list[Fit]) -> list[np.ndarray]:
    """The matrices, the most promising first, without those that repeat an earlier one."""
    fits = [fit for fit in fits if fit.evidence >= LEAST_EVIDENCE]
    if not fits:
        return []
    ranked = sorted(
        fits, key=lambda fit: -fit.evidence - COMPLEXITY_COST * Sketch.of(fit.frequencies, COARSE).log_share
    )
    leaders = group_leaders([Motif("", "", fit.frequencies) for fit in ranked], SAME_CANDIDATE)
    return [ranked[index].frequencies for index in np.unique(leaders)]
