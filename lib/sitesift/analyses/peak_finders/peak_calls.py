"""What two calls of one experiment's peaks have in common, and how near their summits are to a motif's sites."""

from dataclasses import replace

import numpy as np
import pandas as pd

from sitesift.core.motif import MotifLibrary
from sitesift.core.regions import Regions, plain_chromosome
from sitesift.core.sequences import SequenceSet
from sitesift.enrichment.affinity import AffinityModels
from sitesift.scan.best import best_sites
from sitesift.scan.engine import TOLERANCE

POINT_REACH = 50  # a call that is a single point overlaps what lies this near
SITE_P = 1e-4
_CHROMOSOME_SPAN = 2**35  # all chromosomes are laid on one line, this far apart


def distinct_regions(peaks: Regions) -> pd.DataFrame:
    """Each interval once, with its strongest summit."""
    ordered = peaks.table.sort_values("strength", ascending=False, kind="stable")
    return ordered.drop_duplicates(["chrom", "start", "end"])


def mean_length(peaks: Regions) -> float:
    """NaN for a format that gives points."""
    regions = distinct_regions(peaks)
    lengths = regions.end - regions.start
    return float(lengths.mean()) if len(lengths) and lengths.max() > 1 else np.nan


def agreement(first: Regions, second: Regions) -> tuple[float, float, np.ndarray]:
    """Each call's share of regions that overlap the other's, and those regions' distances to its nearest summit."""
    if not len(first) or not len(second):
        return np.nan, np.nan, np.empty(0)
    names = {name: plain_chromosome(name) for peaks in (first, second) for name in peaks.table.chrom.unique()}
    numbers = {plain: number for number, plain in enumerate(sorted(set(names.values())))}
    origins = {name: numbers[plain] * _CHROMOSOME_SPAN for name, plain in names.items()}

    def on_one_line(table: pd.DataFrame) -> np.ndarray:
        reach = np.where(table.end - table.start <= 1, POINT_REACH, 0)
        return np.array([table.start - reach, table.end + reach, table.summit]) + table.chrom.map(origins).to_numpy()

    shares, distances = [], []
    for own, other in ((first, second), (second, first)):
        starts, ends, summits = on_one_line(distinct_regions(own))
        their_starts, their_ends, their_summits = np.sort(on_one_line(other.table))
        shared = np.searchsorted(their_starts, ends) > np.searchsorted(their_ends, starts, "right")
        after = np.searchsorted(their_summits, summits[shared])
        neighbours = their_summits[np.clip([after - 1, after], 0, len(their_summits) - 1)]
        shares.append(float(shared.mean()))
        distances.append(np.abs(neighbours - summits[shared]).min(axis=0))
    return shares[0], shares[1], np.concatenate(distances)


def site_distances(calls: list[SequenceSet], motifs: MotifLibrary, threads: int) -> tuple[str, list[np.ndarray]]:
    """The matrix with most sites in both calls, and for each call its best site's distance to each summit (or NaN)."""
    library = AffinityModels.of(sorted(motifs, key=lambda motif: motif.id), SITE_P)
    widths, distances = np.array([[model.width] for model in library.models]), []
    for sequences in calls:
        best = best_sites(sequences, library.models, threads, tie_seed=0)
        found = best.scores >= library.floors[:, None] - TOLERANCE
        distances.append(np.where(found, np.abs(best.offsets + widths / 2 - sequences.summits), np.nan))
    chosen = int(np.isfinite(np.hstack(distances)).sum(axis=1).argmax())
    return library.models[chosen].motif.id, [one[chosen] for one in distances]


def strongest(peaks: Regions, sequences: SequenceSet, count: int) -> SequenceSet:
    """The windows of the `count` strongest peaks; their letters settle ties, so the choice among equals is random."""
    strength = peaks.table.strength.fillna(-np.inf).to_numpy()[sequences.names.astype(np.int64)]
    return sequences.take(np.lexsort((sequences.digests, -strength))[:count])


def numbered(peaks: Regions) -> Regions:
    """One row per region, named by its number, by which `strongest` finds it again."""
    regions = distinct_regions(peaks).sort_index(ignore_index=True)
    return replace(peaks, table=regions.assign(name=regions.index.astype(str)))
