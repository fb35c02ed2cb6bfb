"""Matches of query motifs in a library, with p-values against the library's own positions.

As in Tomtom (Gupta et al. 2007, Genome Biology 8:R24), a match is scored position by position, and the null is a
target of the same width whose positions are drawn at random from the library. docs/methods.md has the details.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from sitesift.core.motif import Motif
from sitesift.core.work import in_threads
from sitesift.motifs.similarity import Alignments, Targets
from sitesift.stats.multiple import q_values

MATCH_COLUMNS = ["query", "motif_id", "name", "family", "similarity", "offset", "strand", "p_value", "q_value"]
FREQUENCY_STEPS = 12  # library positions are rounded to twelfths, which leaves some hundred kinds
SCORE_STEPS = 24  # position scores are rounded to whole numbers on this scale
COMPOSITION = 0.5  # how much of the query's own composition is taken from its positions
SHARPNESS = 0.25  # what a target position pays for being sharp
PRIOR_POSITIONS = 200  # the weight of the positions that stand in where a library is too small to be its own null


def find_matches(
    queries: Sequence[Motif], library: Sequence[Motif], max_q: float = 0.05, at_least: int = 1, threads: int = 1
) -> pd.DataFrame:
    """Each query's matches within `max_q`, and its `at_least` best in any case. Queries keep their order.

    Rows have MATCH_COLUMNS and `overlap`, best first. The q-values are Benjamini and Hochberg's within one query.
    """
    targets = Targets(library)
    positions = _Positions(library)
    id_order = np.argsort(np.argsort([motif.id for motif in library]))

    def best_of(query: Motif) -> dict[str, np.ndarray]:
        alignments = targets.align(query)
        p = positions.p_values(query, alignments)
        q = q_values(p)
        order = np.lexsort((id_order, -alignments.similarity, p))
        kept = order[: max(at_least, np.count_nonzero(q <= max_q))]
        found = vars(alignments) | {"p_value": p, "q_value": q}
        return {"target": kept} | {column: values[kept] for column, values in found.items()}

    parts = in_threads(best_of, queries, threads, "Comparing motifs")
    if not parts:
        return pd.DataFrame(columns=[*MATCH_COLUMNS, "overlap"])
    rows = pd.DataFrame({column: np.concatenate([part[column] for part in parts]) for column in parts[0]})
    query = np.repeat(np.arange(len(queries)), [len(part["target"]) for part in parts])
    query_widths = np.array([motif.width for motif in queries])[query]
    labels = pd.DataFrame([(motif.id, motif.name, motif.family) for motif in library], columns=MATCH_COLUMNS[1:4])
    return rows.join(labels, on="target").assign(
        query=np.array([motif.id for motif in queries], object)[query],
        strand=np.where(rows.minus, "-", "+"),
        overlap=np.minimum(query_widths, rows.offset + targets.widths[rows.target]) - rows.offset.clip(lower=0),
    )[[*MATCH_COLUMNS, "overlap"]]


class _Positions:
    """The positions of a library's motifs on both strands, each as one of a few kinds."""

    def __init__(self, library: Sequence[Motif]) -> None:
        self.widths = np.array([motif.width for motif in library])
        self.starts = self.widths.cumsum() - self.widths
        plus = np.concatenate([motif.frequencies for motif in library])
        minus = np.concatenate([motif.frequencies[::-1, ::-1] for motif in library])
        prior = _prior_positions()
        rounded = np.rint(np.concatenate([plus, minus, prior]) * FREQUENCY_STEPS)
        kinds, kind = np.unique(rounded, axis=0, return_inverse=True)
        self.kinds = kinds / kinds.sum(axis=1, keepdims=True) - 0.25  # [kind, ACGT]
        self.kind = kind[: 2 * len(plus)].reshape(2, -1)  # [strand, position]
        weights = np.repeat([1, PRIOR_POSITIONS / len(prior)], [2 * len(plus), len(prior)])
        self.shares = np.bincount(kind, weights) / weights.sum()

    def p_values(self, query: Motif, alignments: Alignments) -> np.ndarray:
        """For each target, the chance that a random one of its width scores as high at some offset and strand."""
        scores = self._scores(query)
        within = np.arange(query.width) - alignments.offset[:, None]  # [target, query position]
        overlaps = (within >= 0) & (within < self.widths[:, None])
        kinds = self.kind[alignments.minus[:, None].astype(int), self.starts[:, None] + within * overlaps]
        totals = (scores[np.arange(query.width), kinds] * overlaps).sum(axis=1)
        widths, width_index = np.unique(self.widths, return_inverse=True)
        expected = _expected_alignments(scores, self.shares, widths)[width_index, totals.clip(min=0)]
        return np.where(totals > 0, -np.expm1(-expected), 1).clip(min=1e-300)

    def _scores(self, query: Motif) -> np.ndarray:
        """Whole-number scores [query position, kind], each row with a mean near 0 over the library."""
        centred = query.frequencies - 0.25
        centred = centred - COMPOSITION * centred.mean(axis=0)
        scores = centred @ self.kinds.T - SHARPNESS * (self.kinds**2).sum(axis=1)
        return np.rint(SCORE_STEPS * (scores - (scores @ self.shares)[:, None])).astype(int)


def _prior_positions() -> np.ndarray:
    """Positions that prefer one base or two, from not at all to wholly."""
    bases = np.eye(4)
    preferences = (bases[:, None] + bases[None, :]).reshape(-1, 4) / 2
    preferences = np.concatenate([preferences, bases, bases, bases, bases])
    strengths = np.linspace(0.1, 1, 7)[:, None, None]
    return (strengths * preferences + (1 - strengths) / 4).reshape(-1, 4)


def _expected_alignments(scores: np.ndarray, shares: np.ndarray, widths: np.ndarray) -> np.ndarray:
    """[width, score from 0 up]: how many alignments of a random target of that width reach that score."""
    count = len(scores)
    lows = scores.min(axis=1)
    chances = [np.bincount(row - low, shares) for row, low in zip(scores, lows, strict=True)]
    size = scores.max(axis=1).clip(min=0).sum() + 1
    # The chance of each score, summed over the overlaps of one length: all of them, and those at the query's ends.
    anywhere = np.zeros((count + 1, size))
    at_ends = np.zeros((count + 1, size))
    for first in range(count):
        chance = np.ones(1)
        low = 0
        for length, position in enumerate(range(first, count), 1):
            chance = np.convolve(chance, chances[position])
            low += lows[position]
            positive = chance[-low:]
            anywhere[length, : len(positive)] += positive
            if ends := (first == 0) + (position == count - 1):
                at_ends[length, : len(positive)] += ends * positive
    # A target hangs over an end with each overlap short of the narrower motif's width, and overlaps fully otherwise.
    full = np.minimum(widths, count)
    placements = np.maximum(widths - count + 1, 1)[:, None]
    one_strand = at_ends.cumsum(axis=0)[full - 1] + placements * anywhere[full]
    return 2 * one_strand[:, ::-1].cumsum(axis=1)[:, ::-1]
