"""A palindromic site matches on both strands, and is still one site."""

import numpy as np
import pandas as pd

from sitesift.core.motif import Motif

SELF_SIMILARITY = 0.75  # the cosine with its own reverse complement from which a motif is palindromic


def mirror_shift(motif: Motif) -> int:
    """How much later the minus strand's reading of a palindromic site starts than the plus strand's.

    It is 0 if the palindrome lies in the middle of the motif, or if there is none.

    >>> def motif(word):
    ...     return Motif.from_counts(word, [[letter == base for base in "ACGT"] for letter in word])
    >>> [mirror_shift(motif(word)) for word in ("CACGTG", "ATGACGTCA", "TGACGTCAT", "TGTTTAC")]
    [0, 1, -1, 0]
    """
    shape = (motif.frequencies - 0.25).ravel()
    products = np.correlate(shape, shape[::-1], "full")[3::4]  # reversing the flat matrix also complements it
    shifts = np.arange(1 - motif.width, motif.width)
    best = np.lexsort((np.abs(shifts), -products.round(9)))[0]
    return int(shifts[best]) if products[best] >= SELF_SIMILARITY * (shape @ shape) else 0


def pair_starts(offsets: np.ndarray, minus: np.ndarray, shifts: np.ndarray) -> np.ndarray:
    """Where the earlier of each site's two readings starts. Both readings of one site get the same value."""
    return np.where(minus, offsets - shifts, offsets) + np.minimum(shifts, 0)


def weaker_readings(sites: pd.DataFrame) -> pd.Index:
    """The rows whose site scores higher on the other strand. A tie goes to the plus strand."""
    best_first = sites.sort_values(["score", "minus"], ascending=[False, True], kind="stable")
    return best_first.index[best_first.duplicated(["tile", "model", "pair_start"])]
