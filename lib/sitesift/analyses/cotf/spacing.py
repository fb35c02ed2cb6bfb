"""Preferred spacings between a primary motif's site and a co-factor's (after SpaMo, Whitington et al. 2011)."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from sitesift.core.motif import Motif
from sitesift.core.sequences import UNKNOWN, SequenceSet, reverse_complement
from sitesift.enrichment.affinity import AffinityModels
from sitesift.motifs.lookalikes import SIMILARITY
from sitesift.scan.best import best_sites
from sitesift.scan.engine import TOLERANCE
from sitesift.stats.ratios import binomial_tail

PRIMARY_REACH, MAX_GAP = 100, 150
PRIMARY_P, PARTNER_P = 1e-3, 3e-3
NEIGHBOURS = 10  # gaps on each side whose counts show how many sites are near anyway
CONTEXT, COPY_IDENTITY = 30, 0.6  # pairs whose surroundings are this alike are copies of one repeat or one peak
MOST_COMPARED = 2000
COLUMNS = [
    *("primary_id", "motif_id", "name", "gap", "side", "strand"),
    *("count", "copies", "expected", "total", "p_value", "adjusted_p"),
]


def spacings(
    sequences: SequenceSet, primary: Motif, partners: Sequence[Motif], seed: int, threads: int
) -> tuple[pd.DataFrame, dict[str, np.ndarray]]:
    """Each partner's significant spacings and its best one, and its counts [side, relative strand, gap]."""
    margin = MAX_GAP + max((motif.width for motif in partners), default=0) + CONTEXT
    flanks = _around_primary(sequences, primary, margin, seed, threads)
    tests = sum(_cells_in_use(primary, motif).sum() for motif in partners) * (MAX_GAP + 1)
    rows, histograms = [], {}
    for motif in partners:
        pairs = _Pairs(flanks, margin, primary, motif, seed, threads)
        nominal = binomial_tail(pairs.counts, pairs.total, pairs.shares)
        promising = (nominal <= max(nominal.min(), 0.05 / tests)) & (pairs.counts > 0)
        found = sorted((pairs.test(*cell) for cell in np.argwhere(promising).tolist()), key=lambda row: row["p_value"])
        labels: dict[str, Any] = {"primary_id": primary.id, "motif_id": motif.id, "name": motif.name}
        adjusted = [labels | row | {"adjusted_p": min(row["p_value"] * tests, 1)} for row in found]
        rows += [row for rank, row in enumerate(adjusted) if not rank or row["adjusted_p"] <= 0.05]
        histograms[motif.id] = pairs.counts
    return pd.DataFrame(rows, columns=COLUMNS).sort_values("p_value", kind="stable", ignore_index=True), histograms


def _is_palindrome(motif: Motif) -> bool:
    centred = motif.frequencies - 0.25
    return (centred * centred[::-1, ::-1]).sum() >= SIMILARITY * (centred**2).sum()


def _cells_in_use(primary: Motif, partner: Motif) -> np.ndarray:
    """[side, relative strand]. A palindromic primary has no sides, and a palindromic partner no strands."""
    return np.outer([not _is_palindrome(primary), True], [True, not _is_palindrome(partner)])


class _Pairs:
    """A partner's best site beside each primary site, counted in cells [side, relative strand, gap]."""

    def __init__(
        self, flanks: np.ndarray, margin: int, primary: Motif, partner: Motif, seed: int, threads: int
    ) -> None:
        library, skipped = AffinityModels.of([partner], PARTNER_P), margin - MAX_GAP - partner.width
        searched = flanks.copy()
        searched[:, :skipped] = searched[:, -skipped:] = searched[:, margin:-margin] = UNKNOWN
        best = best_sites(SequenceSet.from_rows(searched), library.models, threads, tie_seed=seed)
        paired = np.flatnonzero(best.scores[0] >= library.floors[0] - TOLERANCE)
        offsets, opposite = best.offsets[0, paired], best.minus[0, paired]
        downstream = offsets > margin
        gaps = np.where(downstream, offsets - margin - primary.width, margin - offsets - partner.width)

        self.used, self.total = _cells_in_use(primary, partner), len(paired)
        self.margin, self.widths = margin, (primary.width, partner.width)
        self.flanks = flanks[paired]
        if not self.used[0].any():  # read each pair on the strand on which its partner lies downstream
            self.flanks[~downstream] = reverse_complement(self.flanks[~downstream])
            opposite, downstream = opposite ^ ~downstream, np.ones_like(downstream)
        self.cells = np.column_stack([downstream, opposite & self.used[1, 1], gaps])
        self.counts = np.zeros((2, 2, MAX_GAP + 1), np.int64)
        np.add.at(self.counts, tuple(self.cells.T), 1)
        self.shares = self._chance_shares((searched != UNKNOWN).sum(axis=0))

    def _chance_shares(self, known: np.ndarray) -> np.ndarray:
        """Each cell's share under an even spread or, where sites are denser all around it, under that density.

        A co-factor that merely gathers near the summit would otherwise show every short gap as preferred.
        """
        far_ends = np.arange(MAX_GAP + 1) + self.widths[1]
        room = known[self.margin - far_ends] + known[self.margin + self.widths[0] + far_ends - 1]
        kernel, by_gap = np.ones(2 * NEIGHBOURS + 1), self.counts.sum(axis=(0, 1))
        near = np.convolve(by_gap, kernel, "same") / np.convolve(np.ones(len(by_gap)), kernel, "same")
        shares = np.maximum(room / max(room.sum(), 1), near / max(self.total, 1))
        return self.used[:, :, None] * shares / self.used.sum()

    def test(self, side: int, strand: int, gap: int) -> dict[str, Any]:
        """One cell's figures, with copies counted once; `counts` is corrected too."""
        members = self.flanks[(self.cells == (side, strand, gap)).all(axis=1)]
        offset = self.margin + self.widths[0] + gap if side else self.margin - gap - self.widths[1]
        count = _distinct_pairs(members, ((self.margin, self.widths[0]), (offset, self.widths[1])))
        total, share = self.total - len(members) + count, self.shares[side, strand, gap]
        self.counts[side, strand, gap] = count
        return {
            "gap": gap,
            "side": ("upstream", "downstream")[side] if self.used[0].any() else "either",
            "strand": ("same", "opposite")[strand] if self.used[1, 1] else "either",
            "count": count,
            "copies": len(members) - count,
            "expected": total * share,
            "total": total,
            "p_value": float(binomial_tail(np.array(count), total, share)),
        }


def _around_primary(sequences: SequenceSet, primary: Motif, margin: int, seed: int, threads: int) -> np.ndarray:
    """[sequence, position]: each good primary site near a summit, on its own strand, with `margin` on both sides."""
    library = AffinityModels.of([primary], PRIMARY_P)
    centres = sequences.cut(np.arange(len(sequences)), sequences.summits - PRIMARY_REACH, 2 * PRIMARY_REACH)
    best = best_sites(centres, library.models, threads, tie_seed=seed)
    rows = np.flatnonzero(best.scores[0] >= library.floors[0] - TOLERANCE)
    first = sequences.summits[rows] - PRIMARY_REACH + best.offsets[0, rows] - margin
    flanks = sequences.cut(rows, first, primary.width + 2 * margin).rows(primary.width + 2 * margin)
    return np.where(best.minus[0, rows, None], reverse_complement(flanks), flanks)


def _distinct_pairs(flanks: np.ndarray, sites: tuple[tuple[int, int], ...]) -> int:
    """How many of these sequences, aligned at the same two sites (offset, width), are not copies of another."""
    around = np.zeros(flanks.shape[1], bool)
    for offset, width in sites:
        around[offset - CONTEXT : offset + width + CONTEXT] = True
    for offset, width in sites:
        around[offset : offset + width] = False
    letters = flanks[:MOST_COMPARED, around]
    bases = (letters[:, :, None] == np.arange(UNKNOWN)).reshape(len(letters), -1).astype(np.float32)
    known = (letters != UNKNOWN).astype(np.float32)
    alike = bases @ bases.T > COPY_IDENTITY * np.maximum(known @ known.T, CONTEXT)
    return (len(letters) - int(np.tril(alike, -1).any(axis=1).sum())) * len(flanks) // len(letters)
