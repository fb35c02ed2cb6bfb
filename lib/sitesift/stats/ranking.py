"""From z-scores to p-values, q-values and a ranking."""

import numpy as np
import pandas as pd
from scipy.special import ndtr

from sitesift.stats.multiple import q_values

SMALLEST_P = 1e-300


def upper_tail(z: np.ndarray) -> np.ndarray:
    """One-sided p-values; 1 where there is no z."""
    return np.where(np.isnan(z), 1.0, np.maximum(ndtr(-z), SMALLEST_P))


def significance(z: np.ndarray, two_sided: bool = False) -> pd.DataFrame:
    """The columns z, p_value and q_value for one family of tests.

    >>> significance(np.array([3.0, 0.0])).round(4).to_numpy().tolist()
    [[3.0, 0.0013, 0.0027], [0.0, 0.5, 0.5]]
    """
    p_values = np.minimum(2 * upper_tail(np.abs(z)), 1) if two_sided else upper_tail(z)
    q = np.where(p_values <= 2 * SMALLEST_P, SMALLEST_P, q_values(p_values))  # such a p is only an upper bound
    return pd.DataFrame({"z": z, "p_value": p_values, "q_value": q})


def best_first(table: pd.DataFrame, *columns: str) -> pd.DataFrame:
    """The rows by descending values, missing ones last. The index settles ties, and rounding errors decide nothing."""
    keys = table[list(columns)].sort_index().round(9)
    return table.loc[keys.sort_values(list(columns), ascending=False, kind="stable").index]
