"""How best sites gather at the summit, from counts by absolute distance."""

from dataclasses import dataclass

import numpy as np

from sitesift.stats.ratios import binomial_tail

WIDTHS = (10, 20, 40, 60, 100, 200, 400)
OUTER_SHARE = 1 / 3  # of the positions, the farthest from the summit, whose sites give the background


@dataclass(frozen=True)
class Gathering:
    width: float  # of the central window with the smallest binomial p
    sites: int  # in that window
    expected: float
    p_value: float  # corrected for the widths tried
    excess_share: float  # of all sites, the part above the background
    half_excess_width: float  # of the central window that holds half of that excess


def gathering(sites: np.ndarray, expected: np.ndarray) -> Gathering:
    """From the sites, and the sites that an even spread would give, at each absolute distance in half bases."""
    total, inside, share = int(sites.sum()), np.cumsum(sites), np.cumsum(expected) / expected.sum()
    # A window of width w reaches w / 2 bases, which is w half bases, to either side.
    widths = np.array([width for width in WIDTHS if width < len(share) and 0 < share[width] <= 2 / 3] or [0])
    hits = inside[widths]
    p_values = binomial_tail(hits, total, np.minimum(share[widths], 1))
    z = (hits - total * share[widths]) / np.sqrt(share[widths] * (1 - share[widths]) + 1e-12)
    best = np.lexsort((-z, p_values))[0]  # z decides among p-values that underflow

    edge = int(np.searchsorted(share, 1 - OUTER_SHARE))
    background = (total - inside[edge]) / max(1 - share[edge], 1e-12)
    excess = inside - background * share
    half_excess_width = float(np.argmax(excess >= excess[edge] / 2)) if excess[edge] > 0 else np.nan
    return Gathering(
        float(widths[best]),
        int(hits[best]),
        total * share[widths[best]],
        float(np.clip(p_values[best] * len(widths), 1e-300, 1)),
        max(excess[edge], 0) / total,
        half_excess_width,
    )
