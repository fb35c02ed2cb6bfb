"""How sites spread around the summit, beside what chance would give."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from sitesift.core.sequences import SequenceSet
from sitesift.stats.ratios import binomial_tail

WIDTHS = (10, 20, 40, 60, 100, 200, 400)
OUTER_SHARE = 1 / 3  # of the positions, the farthest from the summit, whose sites give the background


@dataclass(frozen=True)
class CentralWindow:
    width: float
    sites: int
    expected: float
    binomial_p: float  # corrected for the widths tried


@dataclass(frozen=True)
class Excess:
    sites: float  # above the background
    half_width: float  # of the central window that holds half of them; NaN if there are none


@dataclass(frozen=True)
class Spread:
    """The sites of one motif, at most one for each region."""

    distances: np.ndarray  # from the summit to a site's centre
    sites: np.ndarray  # at each distance
    expected: np.ndarray  # if every word of a region were as likely to be its site

    @classmethod
    def of(cls, sequences: SequenceSet, offsets: np.ndarray, width: int, margin: int = 0) -> Self:
        """From each sequence's site (-1 for none), which was sought with `margin` positions left off the two ends."""
        reach = int(sequences.lengths.max())
        shifts = reach - sequences.summits  # they put every summit at index `reach`
        size = 2 * reach + 2
        has_site = offsets >= 0
        sites = np.bincount((offsets + shifts)[has_site], minlength=size)

        sequence, starts, lengths = sequences.known_runs()
        run_offsets = starts - sequences.starts[sequence]
        first = np.maximum(run_offsets, margin // 2)
        last = np.minimum(run_offsets + lengths, sequences.lengths[sequence] - (margin - margin // 2)) - width
        counted = (first <= last) & has_site[sequence]
        sequence, first, last = sequence[counted], first[counted], last[counted]
        chances = 1 / np.bincount(sequence, last - first + 1)[sequence]
        rises = np.bincount(first + shifts[sequence], chances, size)
        falls = np.bincount(last + 1 + shifts[sequence], chances, size)
        expected = np.cumsum(rises - falls, dtype=float).round(9).clip(0)
        return cls(np.arange(size) - reach + width / 2, sites, expected)

    def _within(self) -> tuple[np.ndarray, np.ndarray]:
        """For a central window of each width: its sites, and its share of the expected ones."""
        narrowest_window = np.abs(2 * self.distances).astype(int)
        expected = np.bincount(narrowest_window, self.expected).cumsum()
        return np.bincount(narrowest_window, self.sites).cumsum(), expected / max(expected[-1], 1e-12)

    def richest_window(self) -> CentralWindow:
        """The central window with the smallest binomial p-value."""
        inside, shares = self._within()
        total = int(self.sites.sum())
        widths = np.array([width for width in WIDTHS if width < len(shares) and 0 < shares[width] <= 2 / 3] or [0])
        sites = inside[widths]
        chances = shares[widths]
        p_values = binomial_tail(sites, total, chances)
        z = (sites - total * chances) / np.sqrt(chances * (1 - chances) + 1e-12)
        best = np.lexsort((-z, p_values))[0]  # z decides among p-values that underflow
        p_value = float(np.clip(p_values[best] * len(widths), 1e-300, 1))
        return CentralWindow(float(widths[best]), int(sites[best]), total * chances[best], p_value)

    def excess(self) -> Excess:
        """The sites above the density of the outermost positions."""
        inside, shares = self._within()
        if not inside[-1]:
            return Excess(0, np.nan)
        edge = int(np.searchsorted(shares, 1 - OUTER_SHARE))
        background = (inside[-1] - inside[edge]) / max(1 - shares[edge], 1e-12)
        excess = inside - background * shares
        if excess[edge] <= 0:
            return Excess(0, np.nan)
        return Excess(excess[edge], float(np.argmax(excess >= excess[edge] / 2)))

    def rise(self, inner: int, outer: int) -> tuple[float, float]:
        """How many times denser sites are within `inner` bp than from there to `outer` bp, and its p-value."""
        is_inner = np.abs(self.distances) <= inner
        is_near = np.abs(self.distances) <= outer
        sites = self.sites[is_inner].sum()
        total = self.sites[is_near].sum()
        chance = self.expected[is_inner].sum() / max(self.expected[is_near].sum(), 1e-12)
        if not sites or chance >= 1:
            return 0.0, 1.0
        ratio = (sites / chance) / (max(total - sites, 1) / (1 - chance))
        return ratio, float(binomial_tail(sites, total, chance))

    def enrichment(self, edges: np.ndarray) -> np.ndarray:
        """Sites over expected sites in bins of distance, either side of the summit; NaN where none can lie."""
        sites = np.histogram(np.abs(self.distances), edges, weights=self.sites)[0]
        expected = np.histogram(np.abs(self.distances), edges, weights=self.expected)[0]
        return sites / np.where(expected > 1e-6, expected, np.nan)
