"""The tests across experiments, and the verdict on which finder is better."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Literal

import numpy as np
import pandas as pd

from sitesift.analyses.peak_finders.options import SIDES, Side
from sitesift.stats import density, paired

MEASURES = ("peaks", "mean_length", "shared", "site_share", "site_distance")
BETTER_SIGNS = {"site_share": 1, "site_distance": -1}  # more peaks with a site, and sites nearer the summit
LEVEL = 0.05


@dataclass(frozen=True)
class Verdict:
    better: Side | None
    level: Literal["experiments", "peaks"]  # what the tests counted: experiments if they are enough
    p_values: dict[str, float]  # by measure; at the level of peaks, the largest of the experiments'


def _samples(experiments: pd.DataFrame) -> Iterator[tuple[str, str, pd.DataFrame]]:
    """Each group and measure, with its complete pairs of values in the columns first and second."""
    groups = {
        "all": experiments,
        "with_control": experiments[experiments.control.eq(True)],
        "without_control": experiments[experiments.control.eq(False)],
    }
    for group, rows in groups.items():
        for measure in MEASURES:
            values = rows[[f"{side}_{measure}" for side in SIDES]].set_axis(SIDES, axis=1).dropna().astype(float)
            if len(values):
                yield group, measure, values


def paired_tests(experiments: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for group, measure, values in _samples(experiments):
        row = {"measure": measure, "group": group, "test": "wilcoxon", "experiments": len(values)}
        for side in SIDES:
            row |= {f"{side}_mean": values[side].mean(), f"{side}_sd": values[side].std()}
        outcome = paired.wilcoxon((values["first"] - values["second"]).to_numpy())
        if len(values) == 1:
            outcome = paired.Outcome(np.nan, np.nan, outcome.n)
        note = "too few pairs" if len(values) < paired.FEWEST_PAIRS else ""
        rows.append(row | asdict(outcome) | {"note": note})
    return pd.DataFrame(rows)


def densities(experiments: pd.DataFrame) -> pd.DataFrame:
    curves = []
    for group, measure, values in _samples(experiments):
        for side in SIDES:
            sample = values[side].to_numpy()
            half_width = 0.1 * abs(sample.mean())
            points = density.grid(sample, half_width)
            labels = {"measure": measure, "group": group, "finder": side}
            curves.append(pd.DataFrame(labels | {"x": points, "density": density.density(sample, half_width, points)}))
    return pd.concat(curves, ignore_index=True)


def verdict_on(experiments: pd.DataFrame, tests: pd.DataFrame) -> Verdict | None:
    """From the tests of all experiments, by measure. None if no sites were sought.

    With too few experiments for a test across them, the peaks of each one must show the same difference.
    """
    if "site_share" not in tests.index:
        return None
    are_enough = tests.experiments["site_share"] >= paired.FEWEST_PAIRS
    p_values = {}
    leads = {}  # 1 where the first finder is better, and -1 where the second is
    for measure in tests.index.intersection(list(BETTER_SIGNS)):
        if are_enough:
            p_values[measure] = tests.p_value[measure]
            direction = np.sign(tests.z[measure])
        else:
            tested = experiments.dropna(subset=f"{measure}_p")
            directions = set(np.sign(tested[f"first_{measure}"] - tested[f"second_{measure}"]))
            p_values[measure] = tested[f"{measure}_p"].max()
            direction = directions.pop() if len(directions) == 1 else 0
        leads[measure] = BETTER_SIGNS[measure] * direction

    # Hochberg's rule for two tests: both at the level, or one at half of it.
    level = LEVEL if all(p_value <= LEVEL for p_value in p_values.values()) else LEVEL / 2
    winners = {leads[measure] for measure, p_value in p_values.items() if p_value <= level} - {0}
    better: Side | None = "first" if winners == {1} else "second" if winners == {-1} else None
    return Verdict(better, "experiments" if are_enough else "peaks", p_values)
