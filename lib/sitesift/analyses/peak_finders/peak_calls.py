"""The size of a call of peaks, and what two calls of one experiment have in common."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sitesift.core.regions import Regions, plain_chromosome

POINT_REACH = 50  # a call that is a single point overlaps what lies this near


@dataclass(frozen=True)
class Agreement:
    shares: tuple[float, float]  # of each call's regions, those that overlap one of the other's
    summit_distances: np.ndarray  # from those regions' summits to the other call's nearest


def distinct_regions(peaks: Regions) -> pd.DataFrame:
    """Each interval once, with its strongest summit."""
    ordered = peaks.table.sort_values("strength", ascending=False, kind="stable")
    return ordered.drop_duplicates(["chrom", "start", "end"]).sort_index()


def lengths(peaks: Regions) -> np.ndarray:
    regions = distinct_regions(peaks)
    return (regions.end - regions.start).to_numpy(np.int64)


def mean_length(peaks: Regions) -> float:
    """NaN for a format that gives points."""
    own = lengths(peaks)
    return float(own.mean()) if own.max(initial=0) > 1 else np.nan


def median(values: np.ndarray) -> float:
    return float(np.median(values)) if len(values) else np.nan


def are_same(first: Regions, second: Regions) -> bool:
    if not len(first) or len(first) != len(second):
        return False
    columns = ["chrom", "start", "end", "summit"]
    one, other = (_places(peaks.table).sort_values(columns).to_numpy() for peaks in (first, second))
    return bool((one == other).all())


def agreement(first: Regions, second: Regions) -> Agreement:
    if not len(first) or not len(second):
        return Agreement((np.nan, np.nan), np.empty(0))
    first_share, first_distances = _overlapping(first, second)
    second_share, second_distances = _overlapping(second, first)
    return Agreement((first_share, second_share), np.concatenate([first_distances, second_distances]))


def _overlapping(own: Regions, other: Regions) -> tuple[float, np.ndarray]:
    """The share of a call's regions that overlap the other's, and their summits' distances to the other's nearest."""
    import bioframe

    regions = _places(distinct_regions(own))
    theirs = _places(other.table)
    is_shared = bioframe.count_overlaps(_widened(regions), _widened(theirs))["count"].to_numpy() > 0
    if not is_shared.any():
        return 0.0, np.empty(0)
    nearest = bioframe.closest(_summits(regions[is_shared]), _summits(theirs))
    return float(is_shared.mean()), (nearest.start - nearest.start_).abs().to_numpy(np.int64)


def _places(table: pd.DataFrame) -> pd.DataFrame:
    """The intervals and summits, with chromosome names that are the same in every naming style."""
    plain = {name: plain_chromosome(name) for name in table.chrom.unique()}
    places = table[["chrom", "start", "end", "summit"]].assign(chrom=table.chrom.map(plain).astype(object))
    return places.reset_index(drop=True)


def _widened(places: pd.DataFrame) -> pd.DataFrame:
    reach = np.where(places.end - places.start <= 1, POINT_REACH, 0)
    return places.assign(start=places.start - reach, end=places.end + reach)


def _summits(places: pd.DataFrame) -> pd.DataFrame:
    return places.assign(start=places.summit, end=places.summit + 1).reset_index(drop=True)
