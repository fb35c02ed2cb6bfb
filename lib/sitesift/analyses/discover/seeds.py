"""Seeds: the words, whole or in two spaced halves, that the Yes sequences hold most in excess."""

from typing import NamedTuple

import numpy as np
from numba import uint64 as u

from sitesift.analyses.discover.sample import TERMS, Sample, Tally
from sitesift.core.sequences import UNKNOWN, decode, reverse_complement
from sitesift.core.work import in_threads
from sitesift.scan.jit import kernel


class Shape(NamedTuple):
    """A word of two halves, which may overlap or leave a gap."""

    size: int  # of each half
    step: int  # from the start of the first half to that of the second


class Seed(NamedTuple):
    evidence: float
    word: np.ndarray  # unknown letters fill the gap


WHOLE = [Shape(3, 3), Shape(4, 3), Shape(4, 4)]
SPACED = [Shape(4, 5), Shape(4, 6), *(Shape(3, step) for step in range(4, 18))]
GAP_COST = 1.0  # there are more spaced words than whole ones, and fewer of them are sites
PER_SHAPE = 40
SHARED_LETTERS = 6  # words that share this many are taken for parts of one motif


def seed_words(sample: Sample, count: int, threads: int) -> list[np.ndarray]:
    """Up to `count` words that are unlike each other, best first."""
    halves = {size: np.empty(len(sample.sequences.letters), np.int16) for size in (3, 4)}
    for size, codes in halves.items():
        _fill_halves(sample.sequences.letters, size, codes)
    by_shape = in_threads(lambda shape: _best_words(sample, halves[shape.size], shape), WHOLE + SPACED, threads)

    chosen: list[np.ndarray] = []
    taken: set[str] = set()
    for seed in sorted((seed for seeds in by_shape for seed in seeds), key=lambda seed: -seed.evidence):
        pieces = _pieces(seed.word)
        if taken.isdisjoint(pieces):
            chosen.append(seed.word)
            taken |= pieces
        if len(chosen) == count:
            break
    return chosen


def _best_words(sample: Sample, halves: np.ndarray, shape: Shape) -> list[Seed]:
    size, step = shape
    spelled = np.indices((4,) * size).reshape(size, -1).T  # [code of a half, letter]
    mirrored = (reverse_complement(spelled) @ 4 ** np.arange(size)[::-1]).astype(np.int16)
    cells = np.zeros((len(spelled) ** 2, TERMS + 1))
    sequences = sample.sequences
    _count_words(halves, mirrored, sequences.starts, sequences.lengths, size, step, sample.terms, cells)

    frequent = np.flatnonzero(cells[:, 0] > cells[:, 2] + 1)
    evidence = sample.evidence(Tally.of(cells[frequent, :TERMS]))
    seeds = []
    for index in np.argsort(-evidence, kind="stable")[:PER_SHAPE]:
        first, second = divmod(frequent[index], len(spelled))
        word = np.full(step + size, UNKNOWN, np.uint8)
        word[:size] = spelled[first]
        word[step:] = spelled[second]
        seeds.append(Seed(evidence[index] - (GAP_COST if shape in SPACED else 0), word))
    return seeds


def _pieces(word: np.ndarray) -> set[str]:
    """Each stretch of SHARED_LETTERS known letters, on whichever strand comes first in the alphabet."""
    known = np.flatnonzero(word != UNKNOWN)
    parts = [word[first : last + 1] for first, last in zip(known, known[SHARED_LETTERS - 1 :], strict=False)]
    return {min(decode(part), decode(reverse_complement(part))) for part in parts}


@kernel
def _fill_halves(letters: np.ndarray, size: int, halves: np.ndarray) -> None:
    """The code of the `size` letters from each position on, or -1 if one of them is unknown."""
    code = known = 0
    for position in range(len(letters) - 1, -1, -1):
        letter = letters[u(position)]
        known = 0 if letter == UNKNOWN else known + 1
        code = code >> 2 | (letter & 3) << 2 * size - 2
        halves[u(position)] = code if known >= size else -1


@kernel
def _count_words(
    halves: np.ndarray,
    mirrored: np.ndarray,
    starts: np.ndarray,
    lengths: np.ndarray,
    size: int,
    step: int,
    terms: np.ndarray,
    cells: np.ndarray,
) -> None:
    """Add each sequence's terms, once, to the cell of every word that it holds on either strand.

    A cell's last entry is the number, from 1, of the last sequence that was added to it.
    """
    for sequence in range(len(starts)):
        yes, control, chance = terms[sequence, 0], terms[sequence, 1], terms[sequence, 2]
        number = sequence + 1.0
        for position in range(starts[sequence], starts[sequence] + lengths[sequence] - step - size + 1):
            left, right = halves[u(position)], halves[u(position + step)]
            if left | right >= 0:
                word = u(min(left << 2 * size | right, mirrored[u(right)] << 2 * size | mirrored[u(left)]))
                is_new = cells[word, TERMS] != number
                cells[word, 0] += is_new * yes
                cells[word, 1] += is_new * control
                cells[word, 2] += is_new * chance
                cells[word, TERMS] = number
