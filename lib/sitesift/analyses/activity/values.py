"""From the numbers that users bring to values that the test can take."""

import numpy as np
import pandas as pd

from sitesift.core.conditions import Measure

CLIPPED_SHARE, CLIPPED_AT_LEAST = 0.005, 3  # of a condition's values, at each end
LEVELS_POSITIVE, LEVELS_CORRELATION = 0.75, 0.5
COMPARED_ROWS, COMPARED_COLUMNS = 2000, 50
HIGHEST_LOG = 50  # larger amounts cannot be logarithms


def measure_of(values: pd.DataFrame) -> Measure:
    """What numbers of no stated kind are. Samples' log levels are mostly positive and go up and down together."""
    numbers = values.to_numpy()
    if ((numbers == 0) | (numbers == 1) | np.isnan(numbers)).all():
        return "label"
    if (numbers > 0).sum() < LEVELS_POSITIVE * (np.abs(numbers) > 0).sum():
        return "change"
    if values.shape[1] == 1:
        return "change" if values.min(axis=None) < 0 else "strength"
    if _are_amounts(values):
        return "level"
    correlations = values.iloc[:COMPARED_ROWS, :COMPARED_COLUMNS].rank().corr().fillna(0).to_numpy()
    are_alike = np.median(correlations[np.triu_indices_from(correlations, 1)]) > LEVELS_CORRELATION
    return "level" if are_alike else "value"


def _are_amounts(values: pd.DataFrame) -> bool:
    """Counts, TPM and the like. Those of unlike cell types need not go together at all."""
    return values.min(axis=None) >= 0 and values.max(axis=None) > HIGHEST_LOG


def comparable(values: pd.DataFrame, measure: Measure) -> pd.DataFrame:
    """Strengths as ranks, and each sample's levels as log2 changes from the mean of all samples."""
    if measure == "strength":
        return values.rank(pct=True)
    if measure != "level":
        return values
    if _are_amounts(values):
        depths = values.mean()
        values = np.log2(1 + values * (depths.mean() / depths))
    return values.sub(values.mean(axis=1), axis=0)


def contrasts(values: pd.DataFrame, measure: Measure, of_genes: bool) -> np.ndarray:
    """The contrasts to test, [sequence, contrast]: the conditions, then their rises alone, then their falls alone.

    Only genes' changes have those sides, since one factor can raise some targets and lower others. All but labels are
    in standard deviations, with their extremes clipped.
    """
    if measure == "label":
        return values.to_numpy(np.float32)
    whole = np.array([_standardised(column) for column in values.to_numpy(float).T], np.float32)
    if measure == "strength" or not of_genes:
        return whole.T
    return np.concatenate([whole, np.maximum(whole, 0), np.maximum(-whole, 0)]).T


def _standardised(values: np.ndarray) -> np.ndarray:
    known = np.sort(values[~np.isnan(values)])
    if not len(known) or known[0] == known[-1]:
        return np.zeros_like(values)
    # Where most rows are 0, the share is of the others: those few are the signal, not outliers.
    median = known[len(known) // 2]
    varying = int(np.count_nonzero(known != median))
    clipped = min(max(int(CLIPPED_SHARE * varying), CLIPPED_AT_LEAST), varying // 10)
    values = values.clip(known[clipped], known[-1 - clipped])
    return (values - median) / np.nanstd(values)
