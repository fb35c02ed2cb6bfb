"""What stretches of DNA hold whatever the motif: their dinucleotides, and the words that can be scored."""

import numpy as np
from numba import uint64 as u

from sitesift.core.sequences import UNKNOWN, SequenceSet
from sitesift.scan.jit import kernel

Array = np.ndarray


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
                words = last - first - widths[u(index)] + 1
                counts[u(stretch), u(index)] += words if words > 0 else 0
            first = last + 1
