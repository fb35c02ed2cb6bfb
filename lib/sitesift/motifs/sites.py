"""A matrix from aligned sites."""

import numpy as np

from sitesift.core.motif import Motif


def letter_counts(words: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    """The counts [position, ACGT] in words [site, position], as `SequenceSet.words` gives them.

    An unknown letter counts a quarter for each base, so every position has the same total.

    >>> letter_counts(np.array([[0, 1], [0, 4]])).tolist()
    [[2.0, 0.0, 0.0, 0.0], [0.25, 1.25, 0.25, 0.25]]
    """
    counts = np.array([np.bincount(letters, weights, minlength=5) for letters in words.T], float)
    return counts[:, :4] + counts[:, 4:].sum(axis=1, keepdims=True) / 4


def motif_from_sites(id: str, words: np.ndarray, name: str = "", family: str = "") -> Motif:
    """The matrix of words [site, position]. No pseudocount is added."""
    return Motif.from_counts(id, letter_counts(words), name, family)
