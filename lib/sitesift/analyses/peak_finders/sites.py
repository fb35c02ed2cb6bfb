"""Two calls judged by a motif: how many of their strongest peaks have a site, and how near the summit."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from scipy.stats import fisher_exact, mannwhitneyu

from sitesift.analyses.peak_finders.options import SIDES, PeakFindersOptions
from sitesift.analyses.peak_finders.pairing import Pairs, in_sentence
from sitesift.analyses.peak_finders.peak_calls import distinct_regions, median
from sitesift.core.motif import Motif, MotifLibrary
from sitesift.core.regions import Genome, Regions
from sitesift.core.sequences import SequenceSet
from sitesift.regions.windows import fetch, windows
from sitesift.scan.best import good_sites

WINDOW, NEAR = 200, 50
SITE_P = 1e-4


@dataclass(frozen=True)
class SiteComparison:
    """Of one experiment."""

    motif: Motif  # of the given matrices, the one with most sites in both calls
    distances: np.ndarray  # [finder, top peak], from the summit to its best site; NaN without one
    notices: tuple[str, ...]

    def figures(self) -> dict[str, object]:
        """This experiment's columns on sites."""
        peaks = self.distances.shape[1]
        with_site = (self.distances <= NEAR).sum(axis=1)
        found = [own[np.isfinite(own)] for own in self.distances]
        figures: dict[str, object] = {"motif_id": self.motif.id, "top_peaks": peaks}
        for side, count, own in zip(SIDES, with_site, found, strict=True):
            figures[f"{side}_site_share"] = count / peaks
            figures[f"{side}_site_distance"] = median(own)
        figures["site_share_p"] = fisher_exact([with_site, peaks - with_site]).pvalue
        figures["site_distance_p"] = mannwhitneyu(*found).pvalue if all(map(len, found)) else np.nan
        return figures


def compare_sites(
    pairs: Pairs, genome: Genome | None, motifs: Mapping[str, MotifLibrary], options: PeakFindersOptions
) -> dict[str, SiteComparison]:
    """For each experiment that has a motif, and peaks from both finders."""
    names = [name for name, calls in pairs.calls.items() if motifs.get(name) and all(calls)]
    if not names:
        return {}
    fetched = fetch(genome, [_summit_windows(peaks) for name in names for peaks in pairs.calls[name]])
    return {
        name: _compare(name, [first, second], motifs[name], pairs.labels, options)
        for name, first, second in zip(names, fetched[::2], fetched[1::2], strict=True)
    }


def _summit_windows(peaks: Regions) -> Regions:
    """One for each region. What is odd about the peaks themselves has been said already."""
    return replace(windows(replace(peaks, table=distinct_regions(peaks)), WINDOW), notices=())


def _compare(
    name: str, calls: list[SequenceSet], motifs: MotifLibrary, labels: tuple[str, str], options: PeakFindersOptions
) -> SiteComparison:
    # Stronger peaks have more sites, so a finder that lists fewer would win unless both give the same number.
    count = min(options.top_peaks, *map(len, calls))
    library = sorted(motifs, key=lambda motif: motif.id)
    distances = np.stack([_site_distances(_strongest(call, count), library, options) for call in calls], axis=1)
    chosen = int(np.isfinite(distances).sum(axis=(1, 2)).argmax())

    notices = []
    for call, label in zip(calls, labels, strict=True):
        own = list(call.notices)
        if call.columns.strength.nunique() < 2 and count < len(call):
            own.append("the peaks have no scores, so random ones stand in for the strongest.")
        notices += [f"{name}, {in_sentence(label)}: {notice}" for notice in own]
    return SiteComparison(library[chosen], distances[chosen], tuple(notices))


def _strongest(call: SequenceSet, count: int) -> SequenceSet:
    """The windows' letters settle ties, so the choice among equally strong peaks is random."""
    strengths = call.columns.strength.fillna(-np.inf).to_numpy()
    return call.take(np.lexsort((call.digests, -strengths))[:count])


def _site_distances(call: SequenceSet, motifs: list[Motif], options: PeakFindersOptions) -> np.ndarray:
    """[motif, peak]"""
    sites = good_sites(call, motifs, SITE_P, options.threads, options.seed)
    centres = sites.offsets + np.array([[motif.width / 2] for motif in motifs])
    return np.where(sites.found, np.abs(centres - call.summits), np.nan)
