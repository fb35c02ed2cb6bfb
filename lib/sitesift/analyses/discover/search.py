"""The search: find the strongest motif, test it, erase its sites, and go again."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from sitesift.analyses.discover.fits import ANYWHERE_OR_CENTRAL, Fit, fitted
from sitesift.analyses.discover.refine import fine_fits, finished, rough_fits
from sitesift.analyses.discover.sample import Sample
from sitesift.analyses.discover.seeds import seed_words
from sitesift.analyses.discover.significance import GATE, Enrichment, central_log_p
from sitesift.analyses.discover.sketches import COARSE, Sketch
from sitesift.core.motif import Motif
from sitesift.core.sequences import SequenceSet
from sitesift.enrichment.independence import mask_sites
from sitesift.motifs.similarity import Targets
from sitesift.scan.tables import SLOTS

Test = Literal["enriched", "central"]
SAME_CANDIDATE = 0.85  # similarity
SAME_MOTIF = 0.8
COMPLEXITY_COST = 0.5  # the part of its sketch's cost by which a candidate is moved down the ranking
CONTENDERS = 4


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
        real = self.with_control
        erased = real and replace(real, sequences=mask_sites(real.sequences, [motif]))
        return replace(self, yes=mask_sites(self.yes, [motif]), with_control=erased)

    def strongest(self) -> Finding | None:
        shuffles = Sample.with_shuffles(self.yes, self.seed)
        significant = [one for one in self._candidates(shuffles) if np.exp(min(one.log_p, 0)) <= self.max_p]
        contenders = sorted(significant, key=lambda one: one.log_p)[:CONTENDERS]
        if not contenders:
            return None

        refined: list[tuple[_Candidate, Fit]] = []
        for sample in (shuffles, self.with_control):
            if own := [one for one in contenders if one.sample is sample]:
                refined += zip(own, fine_fits(own[0].sample, [one.matrix for one in own], self.threads), strict=True)
        matrices = [fit.frequencies for _, fit in refined]
        judged = fitted(self.with_control or shuffles, matrices, ANYWHERE_OR_CENTRAL, self.threads)
        winner, fit = refined[int(np.argmax([one.evidence for one in judged]))]
        motif = Motif.from_counts("", finished(winner.sample, fit, self.threads).frequencies)
        # Other contenders may have grown into the same motif, and then the best p-value among them is its own.
        is_same = Targets([Motif("", "", matrix) for matrix in matrices]).align(motif).similarity >= SAME_MOTIF
        alike = [one for (one, _), same in zip(refined, is_same, strict=True) if same]
        best = min([winner, *alike], key=lambda one: one.log_p)
        return Finding(motif, min(best.log_p, 0), best.test)

    def _candidates(self, shuffles: Sample) -> list[_Candidate]:
        """Shuffles propose candidates even if there is a real control, which may have little DNA like that of Yes."""
        real = self.with_control
        candidates = []
        for sample in filter(None, (shuffles, real)):
            if not (matrices := self._rough_matrices(sample)):
                continue
            enrichment = Enrichment.of(real or shuffles, matrices, real is None, self.threads)
            central = central_log_p(self.yes, matrices, self.threads) if sample is shuffles else np.zeros(len(matrices))
            if real:  # a central motif may be just as common in the control, if that is other peaks
                central = np.maximum(central, enrichment.nominal_log_p + GATE)
            for matrix, by_enrichment, by_position in zip(matrices, enrichment.log_p, central, strict=True):
                log_p = min(by_enrichment, by_position) + np.log(2)  # for the choice between two tests
                test: Test = "enriched" if by_enrichment <= by_position else "central"
                candidates.append(_Candidate(sample, matrix, log_p, test))
        return candidates

    def _rough_matrices(self, sample: Sample) -> list[np.ndarray]:
        """Distinct ones, the most promising first."""
        if not (words := seed_words(sample, SLOTS, self.threads)):
            return []
        fits = rough_fits(sample, words, self.threads)
        fits.sort(key=lambda fit: -fit.evidence - COMPLEXITY_COST * Sketch.of(fit.frequencies, COARSE).log_share)
        motifs = [Motif("", "", fit.frequencies) for fit in fits]
        targets = Targets(motifs)
        kept = [0]
        for index, motif in enumerate(motifs[1:], 1):
            if targets.align(motif).similarity[kept].max() < SAME_CANDIDATE:
                kept.append(index)
        return [fits[index].frequencies for index in kept]
