"""Stretches of DNA that occur more than once in a set: overlapping windows, paralogues, transposons, microsatellites.

They are found from the letters alone, so that a FASTA file and its coordinates give the same answer.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numba import uint64 as u

from sitesift.core.sequences import UNKNOWN, SequenceSet
from sitesift.scan.jit import helper, kernel
from sitesift.scan.random import STEP

SHORTEST_COPY = 50  # longer than any binding site, which is a repeat of a kind too
LEAST_SCORE = 22  # matches less mismatches
GIVE_UP = 12  # an alignment ends once its score has fallen this far below its best
FARTHEST = 300  # an alignment runs at most this far each way; a longer copy is found in parts
PAUSE = 24  # letters after a copy is found before the next is looked for
FULLY_SEEDED_BASES = 1_000_000  # larger sets seed at a share of their words, at least one in SPARSEST
SPARSEST = 8
SHORTEST_TANDEM = np.array([9, 10, 12, 14, 16, 18])  # for units of 1 to 6 bases


@dataclass(frozen=True)
class Copies:
    """What each sequence repeats of those before it, on either strand, or of itself."""

    identity: np.ndarray  # for each letter, in percent, of the closest copy that holds it; 0 if there is none
    originals: np.ndarray  # for each sequence, the one that it copies best; -1 if there is none

    @classmethod
    def of(cls, sequences: SequenceSet) -> Self:
        bases = len(sequences.letters)
        sparseness = min(-(-bases // FULLY_SEEDED_BASES), SPARSEST) or 1
        word = 12 if bases < 4e6 else 14 if bases < 64e6 else 16  # so that few words recur by chance
        bits = int(np.ceil(np.log2(2 * bases // sparseness + 2)))
        seen = np.zeros((2**bits, 2), np.uint32)
        identity = np.zeros(bases, np.uint8)
        best = np.zeros((len(sequences), 2), np.int64)
        spans = sequences.starts, sequences.starts + sequences.lengths
        seeds = np.empty((sequences.lengths.max(initial=0) + 1, 2), np.int64)
        _find_copies(sequences.letters, *spans, word, 2**16 // sparseness, bits, seen, seeds, identity, best)
        originals = np.searchsorted(sequences.starts, best[:, 1], "right") - 1
        return cls(identity, np.where(best[:, 0] > 0, originals, -1))


def tandem_repeats(sequences: SequenceSet) -> np.ndarray:
    """A mask of the letters in exact tandem repeats of short units.

    >>> tandem_repeats(SequenceSet.from_strings(["GGCACACACACAT"]))[:13].astype(int).tolist()
    [0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0]
    """
    mask = np.zeros(len(sequences.letters), bool)
    _find_tandems(sequences.letters, SHORTEST_TANDEM, mask)
    return mask


def without_repeats(sequences: SequenceSet) -> SequenceSet:
    """The sequences with N for tandem repeats, and for all but the first copy of any other repeat."""
    return sequences.masked(tandem_repeats(sequences) | (Copies.of(sequences).identity > 0))


@helper
def _extend(letters: np.ndarray, here: int, there: int, step: int, opposite: bool) -> tuple[int, int]:
    """The score and length of the best alignment without gaps that runs from `here` in the direction `step`."""
    score = best = best_length = length = 0
    while length < FARTHEST and score > best - GIVE_UP and here >= 0 and there >= 0:
        own, other = letters[u(here)], letters[u(there)]
        if own == UNKNOWN or other == UNKNOWN:
            break
        score += 1 if (own + other == 3 if opposite else own == other) else -1
        length += 1
        if score > best:
            best, best_length = score, length
        here += step
        there += -step if opposite else step
    return best, best_length


@kernel
def _find_copies(
    letters: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    word: int,
    seeded_below: int,
    bits: int,
    seen: np.ndarray,
    seeds: np.ndarray,
    identity: np.ndarray,
    best: np.ndarray,
) -> None:
    """Align each seed word's surroundings with those of its last occurrence on either strand.

    `seen` [hash, (word, 2 * last position + strand)] holds those occurrences, and `best` [sequence, (score, position
    in the original)] each sequence's best alignment. A word is a seed if its hash says so, wherever it occurs.
    `seeds` is scratch space for one sequence's, in the form of `seen`.
    """
    word_mask = (1 << 2 * word) - 1
    for sequence in range(len(starts)):
        forward = backward = known = resume = count = 0
        for position in range(starts[sequence], ends[sequence]):
            letter = letters[u(position)] + 0  # as a 64-bit number
            known = 0 if letter == UNKNOWN else known + 1
            forward = (forward << 2 | letter & 3) & word_mask
            backward = backward >> 2 | (3 - letter & 3) << 2 * word - 2
            strand = backward < forward
            code = backward if strand else forward
            seeds[u(count), 0], seeds[u(count), 1] = code, 2 * position + strand
            count += (known >= word) & (u(code + 1) * STEP >> u(16) & u(0xFFFF) < u(seeded_below))

        # Each seed's word gives way to its last occurrence. In a loop of their own, these cache misses overlap.
        for seed in range(count):
            wanted = seeds[u(seed), 0]
            cell = u(wanted + 1) * STEP >> u(64 - bits)
            seeds[u(seed), 0] = seen[cell, 1] * (seen[cell, 0] == wanted)
            seen[cell, 0], seen[cell, 1] = wanted, seeds[u(seed), 1]

        for seed in range(count):
            earlier, position = seeds[u(seed), 0], seeds[u(seed), 1] >> 1
            if earlier == 0 or position < resume:
                continue

            opposite = (earlier & 1) != (seeds[u(seed), 1] & 1)
            there = (earlier >> 1) - (word - 1 if opposite else 0)  # the letter that pairs with this one
            left_score, left = _extend(letters, position, there, -1, opposite)
            right_score, right = _extend(letters, position + 1, there + (-1 if opposite else 1), 1, opposite)
            score, length = left_score + right_score, left + right
            if score < LEAST_SCORE or length < SHORTEST_COPY:
                continue
            percent = 50 * (length + score) // length
            for copied in range(position + 1 - left, position + 1 + right):
                if identity[u(copied)] < percent:
                    identity[u(copied)] = percent
            if score > best[sequence, 0]:
                best[sequence, 0], best[sequence, 1] = score, there
            resume = position + PAUSE


@kernel
def _find_tandems(letters: np.ndarray, shortest: np.ndarray, mask: np.ndarray) -> None:
    for unit in range(1, len(shortest) + 1):
        length = unit
        for position in range(unit, len(letters)):
            letter = letters[u(position)]
            continues = (letter == letters[u(position - unit)]) & (letter != UNKNOWN)
            length = length * continues + (1 if continues else unit)
            if length >= shortest[unit - 1]:
                first = position if length > shortest[unit - 1] else position + 1 - length
                for repeated in range(first, position + 1):
                    mask[u(repeated)] = True
