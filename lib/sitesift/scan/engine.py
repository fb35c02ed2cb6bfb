"""The one scan engine: every word that reaches a cut-off, on both strands, in batches of bounded size.

A fast 8-bit filter passes every such word and a few more, and the survivors are scored exactly.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from sitesift.core import limits
from sitesift.core.motif import SiteModel
from sitesift.core.sequences import SequenceSet
from sitesift.core.work import in_threads
from sitesift.scan import kernels
from sitesift.scan.tables import ALPHABET, FULL_LOSS, SLOTS, K, Tables, aligned_bytes, bundles, make_tables
from sitesift.scan.vector import LANES

Value = TypeVar("Value")
BATCH = 2 * kernels.TILE * SLOTS  # hits; small enough to stay in the CPU's cache while they are used
TOLERANCE = 1e-7  # a score this little below a cut-off reaches it, since weights are rounded to a binary grid


@dataclass(frozen=True)
class Hits:
    """A batch of words, in the order of sequence, offset and slot. The next batch overwrites its arrays."""

    places: np.ndarray  # int32 [hit, (sequence, offset of the word's first base, the model's slot in its bundle)]
    scores: np.ndarray  # [hit, (plus strand, minus strand)]


@dataclass(frozen=True)
class Target:
    """Sequences in the form that the kernels read."""

    rows: np.ndarray
    starts: np.ndarray
    ends: np.ndarray

    @classmethod
    def of(cls, sequences: SequenceSet) -> "Target":
        rows = np.empty(len(sequences.letters) + limits.MOTIF_WIDTH + 2 * K, np.uint16)
        rows[max(len(sequences.letters) - K, 0) :] = (ALPHABET**K - 1) * LANES  # the row of NNNN
        kernels.fill_rows(sequences.letters, rows)
        return cls(rows, sequences.starts, sequences.starts + sequences.lengths)

    def __len__(self) -> int:
        return len(self.starts)

    def part(self, sequences: slice) -> "Target":
        return Target(self.rows, self.starts[sequences], self.ends[sequences])


@dataclass(frozen=True)
class Bundle:
    """Up to 32 models with their cut-offs, ready to scan any number of targets."""

    indices: np.ndarray  # of the models in the caller's list, by slot
    tables: Tables
    cutoffs: np.ndarray  # finite, so that no word with an unknown letter reaches them

    @classmethod
    def of(cls, models: Sequence[SiteModel], indices: np.ndarray, cutoffs: np.ndarray) -> "Bundle":
        members = [models[index] for index in indices]
        reachable = np.maximum(cutoffs[indices], [model.lowest for model in members]) - TOLERANCE
        spans = np.array([model.highest for model in members]) - reachable
        return cls(indices, make_tables(members, spans), reachable)

    def hits(self, target: Target) -> Iterator[Hits]:
        """The words whose sum of weights reaches the cut-off on either strand."""
        return filtered_hits(target, self.tables, self.cutoffs)


def scan(
    target: Target,
    models: Sequence[SiteModel],
    cutoffs: np.ndarray,
    use: Callable[[np.ndarray, Iterator[Hits]], Value],
    threads: int = 1,
    label: str = "Scanning",
) -> list[Value]:
    """For each bundle of models, `use(the models' indices, their hits)`. Bundles are shared among the threads."""

    def scan_bundle(indices: np.ndarray) -> Value:
        return use(indices, Bundle.of(models, indices, cutoffs).hits(target))

    return in_threads(scan_bundle, bundles(models), threads, label)


def filtered_hits(target: Target, tables: Tables, cutoffs: np.ndarray, near_best: bool = False) -> Iterator[Hits]:
    """The words that reach their cut-offs. With `near_best`, those that cannot be a sequence's best may be missing."""
    used = (np.arange(LANES) < 2 * len(cutoffs)).astype(np.uint8)
    limits = used * (tables.blocks if near_best else FULL_LOSS)  # rounding down hides under one unit per block
    ceilings = used * (FULL_LOSS + 1)
    minima = aligned_bytes(kernels.QUARTETS * LANES)
    candidates = np.empty(2 * (kernels.TILE + 1), np.int64)
    places, scores = np.empty((BATCH, 3), np.int32), np.empty((BATCH, 2))
    sequence = start = 0
    while sequence < len(target):
        found, sequence, start = kernels.collect_hits(
            *(target.rows, target.starts, target.ends, sequence, start),
            *(tables.losses, limits, ceilings, near_best, tables.scores, cutoffs),
            *(minima, candidates, places, scores),
        )
        yield Hits(places[:found], scores[:found])
