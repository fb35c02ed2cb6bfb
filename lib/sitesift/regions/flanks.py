"""Windows beside regions, as their control. They share the regions' neighbourhood, and need no search of the genome."""

from dataclasses import replace

import numpy as np
import pandas as pd

from sitesift.core.regions import Regions
from sitesift.core.sequences import SequenceSet, reverse_complement

WINDOWS_WANTED = 6000
MOST_PER_SIDE = 3
GAP = 400  # from a window to its flanks; nearer DNA is part of the same promoter or enhancer
SPARE = 3  # further windows to try on each side, where the nearest touch another region
_PLACE = r"(?P<chrom>[^\s:]+):(?P<start>\d{1,10})-(?P<end>\d{1,10})(?:\([+.-]?\))?$"


def flanks(windows: Regions, regions: Regions) -> Regions:
    """For each window, the nearest ones of its length beyond a gap on both sides that touch no window or region.

    Small sets get several on each side. In large sets the windows take turns in getting one on the left or right.
    """
    import bioframe

    per_side = int(np.clip(WINDOWS_WANTED // (2 * len(windows)), 1, MOST_PER_SIDE))
    place = ["chrom", "start", "end"]
    own = windows.table[place].astype({"chrom": object}).sort_values(place, ignore_index=True)
    taken = bioframe.merge(pd.concat([own, regions.table[place]]).astype({"chrom": object}))
    around = bioframe.overlap(own, taken, how="inner", return_index=True).sort_values("index")

    lengths = (around.end - around.start).to_numpy(np.int64)[:, None]
    steps = np.arange(per_side + SPARE) * lengths
    left = np.minimum(around.start_, around.start - GAP).to_numpy(np.int64)[:, None] - lengths - steps
    right = np.maximum(around.end_, around.end + GAP).to_numpy(np.int64)[:, None] + steps
    starts = np.hstack([left, right])
    chroms = np.repeat(around.chrom.to_numpy(object), starts.shape[1])
    tried = pd.DataFrame({"chrom": chroms, "start": starts.ravel(), "end": (starts + lengths).ravel()})

    touching = bioframe.overlap(tried, taken, how="inner", return_index=True, return_input=False)["index"]
    free = (~tried.index.isin(touching) & (tried.start.to_numpy() >= 0)).reshape(-1, per_side + SPARE)
    nearest = (free & (free.cumsum(axis=1) <= per_side)).reshape(len(around), 2, -1)  # [window, side, step]
    if len(windows) > WINDOWS_WANTED:
        with_both = np.flatnonzero(nearest.any(axis=2).all(axis=1))
        nearest[with_both, np.arange(len(with_both)) % 2] = False
    chosen = tried[nearest.ravel()].drop_duplicates()
    return replace(_as_regions(chosen, "."), source=windows.source)


def named_places(sequences: SequenceSet) -> Regions | None:
    """The intervals that names such as chr1:100-300 give, if all have such a name and it fits the length."""
    places = pd.Series(sequences.names).str.extract(_PLACE)
    if places.chrom.isna().any():
        return None
    ends = places.end.to_numpy(np.int64)
    starts = ends - sequences.lengths  # the name's own start may be 0-based or 1-based
    if not np.isin(places.start.to_numpy(np.int64) - starts, (0, 1)).all():
        return None
    return replace(_as_regions(places.assign(start=starts, end=ends), sequences.names), source=sequences.source)


def are_in_genome(given: SequenceSet, fetched: SequenceSet) -> bool:
    """Whether most sequences are what the genome has at their `named_places`, on one strand or the other."""
    opposite = SequenceSet.from_letters([reverse_complement(fetched[index]) for index in range(len(fetched))])
    return np.isin(given.digests, np.concatenate([fetched.digests, opposite.digests])).mean() > 0.5


def _as_regions(places: pd.DataFrame, names: np.ndarray | str) -> Regions:
    table = places.assign(summit=(places.start + places.end) // 2, has_summit=False, name=names)
    table = table.assign(strand=".", strength=np.nan)
    return Regions(table.sort_values(["chrom", "start", "end"], ignore_index=True))
