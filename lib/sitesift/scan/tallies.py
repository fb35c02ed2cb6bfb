"""Sums and histograms of hits, so that a library's millions of hits never need to be kept."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numba import uint64 as u

from sitesift.core.motif import SiteModel
from sitesift.core.sequences import UNKNOWN, SequenceSet
from sitesift.scan.engine import TOLERANCE, Hits
from sitesift.scan.jit import helper, kernel
from sitesift.scan.models import STEPS_PER_UNIT

Array = np.ndarray


@dataclass(frozen=True)
class Gaps:
    """Letters that are to count as unknown, though the scan knew them."""

    room: Array  # for each letter of a masked copy of the sequences, the known letters from it on; at most 255
    starts: Array  # of each scanned sequence in that copy

    @classmethod
    def of(cls, masked_letters: Array, starts: Array) -> "Gaps":
        room = np.empty(len(masked_letters), np.uint8)
        _measure_room(masked_letters, room)
        return cls(room, starts)


NO_GAPS = Gaps(np.empty(0, np.uint8), np.empty(0, np.int64))


@dataclass(frozen=True)
class Cells:
    """Which of `count` cells a hit falls in: its sequence's first cell, plus a number for the offset of its centre.

    Offsets past the end of `by_offset` take its last number, and a negative number leaves the hit out.
    """

    count: int
    by_sequence: Array
    by_offset: Array = field(default_factory=lambda: np.zeros(1, np.int64))
    whole_words: bool = False  # count only the words that lie wholly in one cell
    gaps: Gaps = NO_GAPS  # `add_values` leaves out the words that touch one


class ScoreLevels:
    """The scores of one bundle's models as whole steps above each model's floor."""

    def __init__(self, models: Sequence[SiteModel], floors: Array) -> None:
        self.per_unit = STEPS_PER_UNIT[models[0].kind]
        self.floors = self.steps(np.maximum(floors, [model.lowest for model in models]))
        self.count = int(np.max(self.steps(np.array([model.highest for model in models])) - self.floors, initial=0)) + 1
        widths = self._widths = np.array([model.width for model in models])
        self._centres, self._ends = np.column_stack([widths // 2] * 2), np.column_stack([0 * widths, widths - 1])

    def steps(self, scores: Array) -> Array:
        return np.floor((scores + TOLERANCE) * self.per_unit).astype(np.int64)

    def scores(self) -> Array:
        """The score at which each level begins, [slot, level]."""
        return (self.floors[:, None] + np.arange(self.count)) / self.per_unit

    def histogram(self, cells: Cells) -> Array:
        """An empty one, [slot, cell, level]."""
        return np.zeros((len(self.floors), cells.count, self.count), np.int32)

    def count_hits(self, hits: Hits, cells: Cells, histogram: Array, each_strand: bool = False) -> None:
        """Count each position once, by its better strand, or else each strand that reaches the floor."""
        _count(*self._arguments(hits, cells), histogram, each_strand)

    def add_values(self, hits: Hits, cells: Cells, values: Array, sums: Array) -> None:
        """Add to `sums` [slot, cell] the value [slot, level] of each position's better strand."""
        _add(*self._arguments(hits, cells), cells.gaps.room, cells.gaps.starts, self._widths, values, sums)

    def raise_tops(self, hits: Hits, cells: Cells, tops: Array) -> None:
        """Raise `tops` [slot, cell] to the highest level in each cell."""
        _raise(*self._arguments(hits, cells), tops)

    def _arguments(self, hits: Hits, cells: Cells) -> tuple[Array | int, ...]:
        anchors = self._ends if cells.whole_words else self._centres
        return hits.places, hits.scores, self.per_unit, self.floors, anchors, cells.by_sequence, cells.by_offset


def dinucleotide_counts(letters: Array, starts: Array, lengths: Array) -> Array:
    """[stretch, first letter, second letter] for stretches of `letters`; pairs with an unknown letter are left out."""
    counts = np.zeros((len(starts), UNKNOWN + 1, UNKNOWN + 1), np.int32)
    _count_pairs(letters, starts, lengths, counts)
    return counts[:, :UNKNOWN, :UNKNOWN]


def word_counts(letters: Array, starts: Array, lengths: Array, widths: Array) -> Array:
    """[width, stretch]: how many words without an unknown letter lie in each stretch of `letters`."""
    counts = np.zeros((len(starts), len(widths)), np.int32)
    _count_words(letters, starts, lengths, widths, counts)
    return np.ascontiguousarray(counts.T)


def scorable_positions(sequences: SequenceSet, widths: Array) -> Array:
    """For each width, how many words without an unknown letter the set has."""
    distinct, which = np.unique(widths, return_inverse=True)
    return word_counts(sequences.letters, sequences.starts, sequences.lengths, distinct).sum(axis=1)[which]


@helper
def _cell(places: Array, hit: int, anchors: Array, by_sequence: Array, by_offset: Array) -> int:
    """The cell that holds both of the word's two `anchors` [slot, 2], or -1."""
    slot, last = u(places[hit, 2]), len(by_offset) - 1
    left, right = places[hit, 1] + anchors[slot, 0], places[hit, 1] + anchors[slot, 1]
    part, other = by_offset[u(left if left < last else last)], by_offset[u(right if right < last else last)]
    return by_sequence[u(places[hit, 0])] + part if (part >= 0) & (part == other) else -1


@helper
def _level(score: float, per_unit: int, floor: int) -> int:
    return int(np.floor((score + TOLERANCE) * per_unit)) - floor


@helper
def _better(scores: Array, hit: int) -> float:
    plus, minus = scores[hit, 0], scores[hit, 1]
    return plus if plus > minus else minus


@kernel
def _count(
    places: Array,
    scores: Array,
    per_unit: int,
    floors: Array,
    anchors: Array,
    by_sequence: Array,
    by_offset: Array,
    histogram: Array,
    each_strand: bool,
) -> None:
    for hit in range(len(places)):
        slot, cell = u(places[hit, 2]), _cell(places, hit, anchors, by_sequence, by_offset)
        if cell >= 0:
            better = _better(scores, hit)
            level = _level(better, per_unit, floors[slot])
            if level >= 0:
                histogram[slot, u(cell), u(level)] += 1
            if each_strand:
                level = _level(scores[hit, 0] + scores[hit, 1] - better, per_unit, floors[slot])
                if level >= 0:
                    histogram[slot, u(cell), u(level)] += 1


@kernel
def _add(
    places: Array,
    scores: Array,
    per_unit: int,
    floors: Array,
    anchors: Array,
    by_sequence: Array,
    by_offset: Array,
    room: Array,
    room_starts: Array,
    widths: Array,
    values: Array,
    sums: Array,
) -> None:
    for hit in range(len(places)):
        slot, cell = u(places[hit, 2]), _cell(places, hit, anchors, by_sequence, by_offset)
        level = _level(_better(scores, hit), per_unit, floors[slot])
        if cell >= 0:
            counts = level >= 0
            if len(room):
                counts &= room[u(room_starts[u(places[hit, 0])] + places[hit, 1])] >= widths[slot]
            sums[slot, u(cell)] += counts * values[slot, u(max(level, 0))]  # a branch here would often be mispredicted


@kernel
def _raise(
    places: Array,
    scores: Array,
    per_unit: int,
    floors: Array,
    anchors: Array,
    by_sequence: Array,
    by_offset: Array,
    tops: Array,
) -> None:
    for hit in range(len(places)):
        slot, cell = u(places[hit, 2]), _cell(places, hit, anchors, by_sequence, by_offset)
        if cell >= 0:
            level, top = _level(_better(scores, hit), per_unit, floors[slot]), tops[slot, u(cell)]
            tops[slot, u(cell)] = level if level > top else top


@kernel
def _count_pairs(letters: Array, starts: Array, lengths: Array, counts: Array) -> None:
    for stretch in range(len(starts)):
        for position in range(starts[stretch], starts[stretch] + lengths[stretch] - 1):
            counts[stretch, letters[u(position)], letters[u(position + 1)]] += 1


@kernel
def _count_words(letters: Array, starts: Array, lengths: Array, widths: Array, counts: Array) -> None:
    for stretch in range(len(starts)):
        first, end = starts[stretch], starts[stretch] + lengths[stretch]
        while first < end:
            last = first
            while last < end and letters[u(last)] != UNKNOWN:
                last += 1
            for index in range(len(widths)):
                counts[stretch, index] += max(last - first - widths[index] + 1, 0)
            first = last + 1


@kernel
def _measure_room(letters: Array, room: Array) -> None:
    known = 0
    for position in range(len(letters) - 1, -1, -1):
        known = 0 if letters[u(position)] == UNKNOWN else min(known + 1, 255)
        room[u(position)] = known
