"""Corrections for many tests."""

import numpy as np


def q_values(p_values: np.ndarray) -> np.ndarray:
    """Benjamini and Hochberg's adjusted p-values, along the first axis. SciPy's would cost each job a slow import.

    >>> q_values(np.array([0.01, 0.04, 0.03])).round(2).tolist()
    [0.03, 0.04, 0.04]
    """
    order = np.argsort(p_values, axis=0)
    scaled = (np.take_along_axis(p_values, order, 0).T * (len(order) / np.arange(1, len(order) + 1))).T
    adjusted = np.empty_like(scaled)
    np.put_along_axis(adjusted, order, np.minimum.accumulate(scaled[::-1])[::-1], 0)
    return adjusted


def holm(p_values: np.ndarray) -> np.ndarray:
    """Holm's adjusted p-values.

    >>> holm(np.array([0.01, 0.04, 0.03])).round(2).tolist()
    [0.03, 0.06, 0.06]
    """
    order = np.argsort(p_values, kind="stable")
    stepped = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(stepped, 1)[np.argsort(order)]
