"""Sums and histograms of hits, so that a library's millions of hits never need to be kept."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numba import uint64 as u

from sitesift.core.motif import SiteModel
from sitesift.core.sequences import UNKNOWN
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
    gaps: Gaps = NO_GAPS  # sums leave out the words that touch one


NO_CELLS = Cells(0, np.empty(0, np.int64))


@dataclass(frozen=True)
class Tally:
    """What one bundle's hits add up to. A position counts once, by its better strand. Parts not asked for are empty."""

    sums: Array  # [slot, cell]
    histogram: Array  # [slot, cell, level]
    tops: Array  # [slot, sequence]: the highest level, or -1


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

    def tally(
        self,
        batches: Iterable[Hits],
        summed: Cells = NO_CELLS,
        values: Array | None = None,
        counted: Cells = NO_CELLS,
        each_strand: bool = False,
        tops_of: int = 0,
    ) -> Tally:
        """In one pass: the sums of `values` [slot, level] in some cells, a histogram in others, and sequences' tops.

        With `each_strand`, the histogram also counts a position's other strand if that reaches the floor.
        """
        slots = len(self.floors)
        sums = np.zeros((slots, summed.count))
        histogram = np.zeros((slots, self.count, counted.count), np.int32)  # the common low levels lie together
        tops = np.full((slots, tops_of), -1, np.int32)
        values = np.empty((0, 0)) if values is None else values
        summing = *self._lookups(summed), summed.gaps.room, summed.gaps.starts, self._widths, values, sums
        counting = *self._lookups(counted), each_strand, self.count, counted.count, histogram.ravel()
        for hits in batches:
            entries = np.empty(hits.scores.size, np.int64)
            _tally(hits.places, hits.scores, self.per_unit, self.floors, *summing, *counting, entries, tops)
        return Tally(sums, histogram.transpose(0, 2, 1), tops)

    def _lookups(self, cells: Cells) -> tuple[Array, Array, Array]:
        return self._ends if cells.whole_words else self._centres, cells.by_sequence, cells.by_offset


@helper
def _cell(sequence: int, offset: int, slot: int, anchors: Array, by_sequence: Array, by_offset: Array) -> int:
    """The cell that holds both of the word's two `anchors` [slot, 2], or a negative number."""
    last = len(by_offset) - 1
    if last == 0:
        return by_sequence[sequence]
    left, right = offset + anchors[slot, 0], offset + anchors[slot, 1]
    part, other = by_offset[u(left if left < last else last)], by_offset[u(right if right < last else last)]
    return by_sequence[sequence] + part if (part >= 0) & (part == other) else -1


@helper
def _level(score: float, per_unit: int, floor: int) -> int:
    return np.int64(np.floor((score + TOLERANCE) * per_unit)) - floor  # type: ignore[return-value]


@kernel
def _tally(
    places: Array,
    scores: Array,
    per_unit: int,
    floors: Array,
    sum_anchors: Array,
    sum_by_sequence: Array,
    sum_by_offset: Array,
    room: Array,
    room_starts: Array,
    widths: Array,
    values: Array,
    sums: Array,
    count_anchors: Array,
    count_by_sequence: Array,
    count_by_offset: Array,
    each_strand: bool,
    levels: int,
    cells: int,
    histogram: Array,
    entries: Array,
    tops: Array,
) -> None:
    """`entries` is scratch space for the places in the flat `histogram` [slot, level, cell] that gain a count."""
    noted = 0
    for index in range(len(places)):
        hit = u(index)
        sequence, offset, slot = u(places[hit, 0]), places[hit, 1], u(places[hit, 2])
        plus, minus = scores[hit, 0], scores[hit, 1]
        level = _level(plus if plus > minus else minus, per_unit, floors[slot])
        if level < 0:
            continue
        if sums.size:
            cell = _cell(sequence, offset, slot, sum_anchors, sum_by_sequence, sum_by_offset)
            if cell >= 0 and (len(room) == 0 or room[u(room_starts[sequence] + offset)] >= widths[slot]):
                sums[slot, u(cell)] += values[slot, u(level)]
        if tops.size:
            top = tops[slot, sequence]
            tops[slot, sequence] = level if level > top else top
        if len(histogram):
            cell = _cell(sequence, offset, slot, count_anchors, count_by_sequence, count_by_offset)
            first = places[hit, 2] * levels * cells + cell
            entries[u(noted)] = first + level * cells
            noted += cell >= 0
            if each_strand:
                level = _level(minus if plus > minus else plus, per_unit, floors[slot])
                entries[u(noted)] = first + level * cells
                noted += (cell >= 0) & (level >= 0)
    for index in range(noted):  # in a loop of its own, many of these cache misses overlap
        histogram[u(entries[u(index)])] += 1


@kernel
def _measure_room(letters: Array, room: Array) -> None:
    known = 0
    for position in range(len(letters) - 1, -1, -1):
        known = 0 if letters[u(position)] == UNKNOWN else known + (known < 255)
        room[u(position)] = known
