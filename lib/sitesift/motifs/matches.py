"""Matches of query motifs in a library, with p-values against the library's own positions.

As in Tomtom (Gupta et al. 2007, Genome Biology 8:R24), a match is scored position by position, and the null is a
target of the same width whose positions are drawn at random from the library. docs/methods.md has the details.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numba import uint64 as u

from sitesift.core.motif import Motif
from sitesift.core.work import in_threads
from sitesift.motifs.similarity import Alignments, Targets
from sitesift.scan.jit import kernel
from sitesift.stats.multiple import q_values

MATCH_COLUMNS = ["query", "motif_id", "name", "family", "similarity", "offset", "strand", "p_value", "q_value"]
QUERIES_AT_ONCE = 32
FREQUENCY_STEPS = 12  # library positions are rounded to twelfths, which leaves some hundred kinds
SCORE_STEPS = 24  # position scores are rounded to whole numbers on this scale
COMPOSITION = 0.6  # how much of the query's own composition is taken from its positions
SHARPNESS = 0.25  # what a target position pays for being sharp
PRIOR_POSITIONS = 200  # the weight of the positions that stand in where a library is too small to be its own null


def find_matches(
    queries: Sequence[Motif], library: Sequence[Motif], max_q: float = 0.05, at_least: int = 1, threads: int = 1
) -> pd.DataFrame:
    """Each query's matches within `max_q`, and its `at_least` best in any case. Queries keep their order.

    Rows have MATCH_COLUMNS and `overlap`. Significant matches come first, the most similar at the top; the others
    follow by p-value. The q-values are Benjamini and Hochberg's within one query.
    """
    targets = Targets(library)
    positions = _Positions(library)
    id_order = np.argsort(np.argsort([motif.id for motif in library]))

    def compare_batch(first: int) -> dict[str, np.ndarray]:
        batch = queries[first : first + QUERIES_AT_ONCE]
        alignments = [targets.align(query) for query in batch]
        found = {column: np.array([vars(one)[column] for one in alignments]) for column in vars(alignments[0])}
        p = found["p_value"] = np.array(list(map(positions.p_values, batch, alignments)))
        q = found["q_value"] = q_values(p.T).T.reshape(p.shape)
        last = min(at_least, len(library)) - 1
        query, target = np.nonzero((q <= max_q) | (p <= np.partition(p, last, axis=1)[:, [last]]))
        rows = {column: values[query, target] for column, values in found.items()}
        is_match = rows["q_value"] <= max_q
        keys = id_order[target], -rows["similarity"], np.where(is_match, 0, rows["p_value"]), query
        order = np.lexsort(keys)
        rank = np.arange(len(query)) - np.searchsorted(query, query)
        kept = order[is_match[order] | (rank < at_least)]
        return {column: values[kept] for column, values in (rows | {"query": first + query, "target": target}).items()}

    parts = in_threads(compare_batch, range(0, len(queries), QUERIES_AT_ONCE), threads, "Comparing motifs")
    if not parts:
        return pd.DataFrame(columns=[*MATCH_COLUMNS, "overlap"])
    rows = pd.DataFrame({column: np.concatenate([part[column] for part in parts]) for column in parts[0]})
    query = rows["query"].to_numpy()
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
        self.distinct_widths, self.width_index = np.unique(self.widths, return_inverse=True)
        self.starts = self.widths.cumsum() - self.widths
        plus = np.concatenate([motif.frequencies for motif in library])
        minus = np.concatenate([motif.frequencies[::-1, ::-1] for motif in library])
        prior = _prior_positions()
        rounded = np.rint(np.concatenate([plus, minus, prior]) * FREQUENCY_STEPS)
        _, firsts, kind = np.unique(rounded @ (FREQUENCY_STEPS + 1) ** np.arange(4), True, True)
        kinds = rounded[firsts]
        self.kinds = kinds / kinds.sum(axis=1, keepdims=True) - 0.25  # [kind, ACGT]
        self.kind = kind[: 2 * len(plus)]  # of each position: all plus strands, then all minus strands
        self.sharpness = (self.kinds**2).sum(axis=1)
        weights = np.repeat([1, PRIOR_POSITIONS / len(prior)], [2 * len(plus), len(prior)])
        self.shares = np.bincount(kind, weights) / weights.sum()

    def p_values(self, query: Motif, alignments: Alignments) -> np.ndarray:
        """For each target, the chance that a random one of its width scores as high at some offset and strand."""
        scores = self._scores(query)
        starts = self.starts + alignments.minus * (len(self.kind) // 2)
        totals = np.zeros(len(starts), int)
        _add_overlaps(scores, self.kind, starts, self.widths, alignments.offset, totals)
        by_width = _expected_alignments(scores, self.shares, self.distinct_widths)
        expected = by_width[self.width_index, np.maximum(totals, 0)]
        return np.where(totals > 0, -np.expm1(-expected), 1).clip(min=1e-300)

    def _scores(self, query: Motif) -> np.ndarray:
        """Whole-number scores [query position, kind], each row with a mean near 0 over the library."""
        centred = query.frequencies - 0.25
        centred = centred - COMPOSITION * centred.mean(axis=0)
        scores = centred @ self.kinds.T - SHARPNESS * self.sharpness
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
    highs = scores.max(axis=1)
    anywhere = np.zeros((count + 1, np.maximum(highs, 0).sum() + 1))
    at_ends = np.zeros(anywhere.shape)
    chances = np.zeros((count, (highs - lows).max() + 1))
    _add_overlap_chances(scores, shares, lows, highs, chances, np.zeros((2, chances.size)), anywhere, at_ends)
    # A target hangs over an end with each overlap short of the narrower motif's width, and overlaps fully otherwise.
    full = np.minimum(widths, count)
    placements = np.maximum(widths - count + 1, 1)[:, None]
    one_strand = at_ends.cumsum(axis=0)[full - 1] + placements * anywhere[full]
    return 2 * one_strand[:, ::-1].cumsum(axis=1)[:, ::-1]


@kernel
def _add_overlaps(
    scores: np.ndarray,
    kind: np.ndarray,
    starts: np.ndarray,
    widths: np.ndarray,
    offsets: np.ndarray,
    totals: np.ndarray,
) -> None:
    """Add to each target's total the scores of the positions that it shares with the query."""
    for target in range(len(starts)):
        offset = offsets[target]
        total = 0
        for position in range(max(offset, 0), min(len(scores), offset + widths[target])):
            total += scores[u(position), u(kind[u(starts[target] + position - offset)])]
        totals[target] += total


@kernel
def _add_overlap_chances(
    scores: np.ndarray,
    shares: np.ndarray,
    lows: np.ndarray,
    highs: np.ndarray,
    chances: np.ndarray,
    scratch: np.ndarray,
    anywhere: np.ndarray,
    at_ends: np.ndarray,
) -> None:
    """For every run of query positions, add the chance of each total score from 0 up to the row of the run's length.

    `anywhere` sums all runs and `at_ends` those that touch an end of the query. All outputs start as zeros.
    """
    count = len(scores)
    for position in range(count):
        for kind in range(len(shares)):
            chances[position, u(scores[position, kind] - lows[position])] += shares[kind]
    for first in range(count):
        before, after = scratch[0], scratch[1]
        before[0] = 1.0
        low = 0
        size = 1
        for position in range(first, count):
            spread = highs[position] - lows[position]
            after[: size + spread] = 0.0
            for step in range(spread + 1):
                chance = chances[position, step]
                for total in range(size):
                    after[u(total + step)] += chance * before[u(total)]
            before, after = after, before
            low += lows[position]
            size += spread
            length = position - first + 1
            ends = (first == 0) + (position == count - 1)
            for total in range(max(low, 0), low + size):
                anywhere[length, u(total)] += before[u(total - low)]
                at_ends[length, u(total)] += ends * before[u(total - low)]
