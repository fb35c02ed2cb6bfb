"""Sites in sorted batches of bounded size, and the tally of them that the report needs."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from sitesift.analyses.search.sites import SiteFinder
from sitesift.analyses.search.tiles import TILE_BASES, Tile
from sitesift.core.work import tracked

SITES_AT_ONCE = 300_000
BASES_AT_ONCE = 1_000_000
TOP_SEQUENCES = 20


class Tally:
    """What the report needs to know of the sites that stream past."""

    def __init__(self, finder: SiteFinder) -> None:
        self.finder = finder
        self.bases = 0
        self.top: list[tuple[Tile, pd.DataFrame]] = []

    def add(self, tiles: list[Tile], sites: pd.DataFrame) -> None:
        self.bases += sum(min(len(tile.letters), TILE_BASES) for tile in tiles)
        counts = np.bincount(sites.tile, minlength=len(tiles))
        least = len(self.top[-1][1]) if len(self.top) == TOP_SEQUENCES else 1
        for index in np.argsort(-counts, kind="stable")[:TOP_SEQUENCES]:
            if counts[index] >= least:
                own = sites[sites.tile.to_numpy() == index]
                self.top.append((tiles[index], self.finder.drawable(own, tiles[index].origin)))
        self.top = sorted(self.top, key=lambda one: (-len(one[1]), one[0][:3]))[:TOP_SEQUENCES]


def sorted_sites(tiles: Iterable[Tile], finder: SiteFinder, tally: Tally, detailed: bool) -> Iterator[pd.DataFrame]:
    """Batches of sites. Their number of bases follows the density of sites, so that memory stays bounded."""
    stream = iter(tracked(tiles, "Searching"))
    waiting = finder.find([], detailed)  # sites that a later tile's sites may still have to precede
    yield waiting
    upcoming = next(stream, None)
    budget = TILE_BASES
    while upcoming:
        batch = []
        bases = 0
        while upcoming and bases < budget:
            batch.append(upcoming)
            bases += len(upcoming.letters)
            upcoming = next(stream, None)
        found = finder.find(batch, detailed)
        tally.add(batch, found)
        budget = min(4 * budget, BASES_AT_ONCE, SITES_AT_ONCE * bases // (len(found) + 1) + 1)
        sites = finder.merged(waiting, found)
        if upcoming:
            must_wait = (sites.chrom == upcoming.chrom) & (sites.start >= upcoming.origin)
            waiting = sites[must_wait]
            sites = sites[~must_wait]
        yield sites
