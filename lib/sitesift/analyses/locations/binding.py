"""The verdict on each motif. It rests on fixed windows and log-odds sites, so width and site models cannot move it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from sitesift.analyses.locations.spread import Spread
from sitesift.core.motif import Motif
from sitesift.core.sequences import SequenceSet
from sitesift.enrichment.centrality import aligned, central_test
from sitesift.enrichment.independence import signals
from sitesift.scan.best import good_sites
from sitesift.stats.ranking import best_first, significance

Binding = Literal["direct", "weakly central", "not independent", "not central"]
BINDINGS: tuple[Binding, ...] = ("direct", "weakly central", "not independent", "not central")

MAX_Q = 0.05
SITE_P = 1e-3
NEAR_REACH, WIDE_REACH = 100, 250
MOSTLY_BOUND = 0.6  # with sites in this share of the regions, binding is direct however broad the summits are
DIRECT_SHARE = 0.12
DIRECT_WIDTH = 60
SPIKE_REACH, SHOULDER_REACH = 10, 40
SPIKE_RISE, SPIKE_P = 1.5, 0.05
LEAST_SHARE = 0.01  # a smaller excess has no width worth stating


@dataclass(frozen=True)
class Verdict:
    motif: Motif
    binding: Binding
    z: float
    p_value: float
    q_value: float
    excess_share: float  # of the regions, those with a central site beyond chance
    half_excess_width: float  # of the central window that holds half of those sites
    spike: bool  # whether the sites' density rises sharply at the summit itself
    spread: Spread  # in the wide window


def verdicts(sequences: SequenceSet, motifs: Sequence[Motif], threads: int, seed: int) -> list[Verdict]:
    """For distinct sequences that are aligned on their summits. Direct binding comes first, and then the highest z."""
    library = sorted(motifs, key=lambda motif: motif.id)
    test = central_test(sequences)
    table = best_first(significance(test.evidence(library, threads).z[:, 0]), "z")
    ranked = [library[index] for index in table.index]
    found = signals(test, ranked, table, MAX_Q, threads)
    # One factor's matrices describe the same sites, so none of them is explained away by another.
    factor_stands = found.independent.groupby(np.array([motif.name.upper() for motif in ranked])).transform("any")
    table["is_explained"] = found.repeat | (~factor_stands & found.independent.any())

    longest = int(sequences.lengths[0]) // 2
    near_reach = min(NEAR_REACH, longest)
    wide_reach = min(WIDE_REACH, longest)
    near = _spreads(aligned(sequences, near_reach), ranked, threads, seed)
    wide = _spreads(aligned(sequences, wide_reach), ranked, threads, seed)
    judged = [
        _verdict(motif, row, own_near, own_wide, len(sequences), direct_width(longest))
        for motif, (_, row), own_near, own_wide in zip(ranked, table.iterrows(), near, wide, strict=True)
    ]
    return sorted(judged, key=lambda verdict: BINDINGS.index(verdict.binding))


def direct_width(reach: int) -> float:
    """The window that holds half the sites of a narrow peak, in sequences that reach so far from their summits.

    In short sequences the foot of a broad hump passes for background, so what is left looks narrower than it is.
    """
    return min(DIRECT_WIDTH, 0.4 * reach)


def has_spike(spread: Spread) -> bool:
    """Whether sites are much denser at the summit than just beside it, and not by chance."""
    rise, p_value = spread.rise(SPIKE_REACH, SHOULDER_REACH)
    return bool(rise >= SPIKE_RISE and p_value <= SPIKE_P)


def _spreads(sequences: SequenceSet, motifs: list[Motif], threads: int, seed: int) -> list[Spread]:
    sites = good_sites(sequences, motifs, SITE_P, threads, tie_seed=seed)
    return [Spread.of(sequences, offsets, motif.width) for motif, offsets in zip(motifs, sites.offsets, strict=True)]


def _verdict(motif: Motif, test: pd.Series, near: Spread, wide: Spread, regions: int, widest: float) -> Verdict:
    # A narrow window misses the sites of broad summits, and in a wide one chance sites outscore more of the true ones.
    # Both only lose sites, so the larger excess is the better estimate.
    near_excess = near.excess()
    wide_excess = wide.excess()
    share = max(near_excess.sites, wide_excess.sites) / regions
    width = wide_excess.half_width if wide_excess.sites else near_excess.half_width
    spike = has_spike(near)
    is_narrow = share >= DIRECT_SHARE and width <= widest

    binding: Binding
    if test.q_value > MAX_Q:
        binding = "not central"
    elif test.is_explained:
        binding = "not independent"
    elif spike or is_narrow or share >= MOSTLY_BOUND:
        binding = "direct"
    else:
        binding = "weakly central"
    if binding == "not central" or share < LEAST_SHARE:
        width = np.nan
    return Verdict(motif, binding, test.z, test.p_value, test.q_value, share, width, spike, wide)
