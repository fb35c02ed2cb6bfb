"""The models compared on one measure at one tau. Values are tables with a row for each set and a column per model."""

from dataclasses import asdict
from itertools import combinations
from math import ceil, log2

import numpy as np
import pandas as pd

from sitesift.stats import density, paired
from sitesift.stats.multiple import holm

LEVEL = 0.05


def _differences(values: pd.DataFrame) -> dict[str, np.ndarray]:
    pairs = combinations(values.columns, 2)
    return {f"{first},{second}": (values[first] - values[second]).to_numpy().round(9) for first, second in pairs}


def rank_tests(values: pd.DataFrame) -> pd.DataFrame:
    overall = paired.friedman(values.to_numpy())
    rows = [{"test": "friedman", "models": ",".join(values.columns), "adjusted_p": overall.p_value} | asdict(overall)]
    differences = _differences(values)
    for name, test in (("wilcoxon", paired.wilcoxon), ("sign", paired.sign_test)):
        outcomes = [test(own) for own in differences.values()]
        adjusted = holm(np.array([outcome.p_value for outcome in outcomes]))
        for (models, own), outcome, adjusted_p in zip(differences.items(), outcomes, adjusted, strict=True):
            row = {"test": name, "models": models, "adjusted_p": adjusted_p, "mean_difference": own.mean().round(12)}
            rows.append(row | asdict(outcome))
    return pd.DataFrame(rows)


def wins(values: pd.DataFrame) -> pd.DataFrame:
    is_highest = values.eq(values.max(axis=1), axis=0)
    winners = is_highest.sum(axis=1)
    counts = is_highest[winners == 1].sum().to_dict()
    counts["all_equal"] = (winners == len(values.columns)).sum()
    counts["partial_tie"] = winners.between(2, len(values.columns) - 1).sum()
    return pd.DataFrame({"model": list(counts), "wins": list(counts.values()), "n": len(values)})


def model_summaries(values: pd.DataFrame) -> pd.DataFrame:
    rows = [
        {"model": model, "n": len(own), "mean": own.mean(), "sd": own.std(), "best_p": best_p(values, str(model))}
        for model, own in values.items()
    ]
    return pd.DataFrame(rows)


def best_p(values: pd.DataFrame, model: str) -> float:
    """The p-value of the claim that this model beats every other.

    The claim needs each one-sided test to hold, so the largest of their p-values stands for all without adjustment
    (an intersection-union test). It is multiplied by the number of models, since any could have been the one.
    """
    outcomes = [paired.wilcoxon((values[model] - values[other]).to_numpy()) for other in values.columns.drop(model)]
    largest = max(outcome.p_value / 2 if outcome.z > 0 else 1.0 for outcome in outcomes)
    return min(len(values.columns) * largest, 1.0)


def fewest_sets(models: int) -> int:
    """How many sets a model must win, with no loss, for its `best_p` to be significant.

    >>> fewest_sets(2), fewest_sets(3), fewest_sets(5)
    (6, 6, 7)
    """
    return ceil(log2(models / LEVEL))


def difference_densities(values: pd.DataFrame) -> pd.DataFrame:
    curves = []
    for models, differences in _differences(values).items():
        half_width = 0.1 * np.ptp(differences)
        points = density.grid(differences, half_width)
        heights = density.density(differences, half_width, points)
        curves.append(pd.DataFrame({"models": models, "difference": points, "density": heights}))
    return pd.concat(curves)
