"""Summary on AUCs: which site model wins across many experiments?"""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any, Literal

import numpy as np
import pandas as pd

from sitesift.core.errors import InputError
from sitesift.core.options import Options, option
from sitesift.core.result import Output, Result
from sitesift.core.wording import counted, examples, listed, stated
from sitesift.scan.models import MODEL_NAMES, ComparedModel
from sitesift.stats import density, paired
from sitesift.stats.multiple import holm

MEASURES = [f"{kind}_{area}" for kind in ("union", "matched") for area in ("auc", "pauc_fp", "pauc_tp")]
USES = {"matched_pauc_fp": "a genome-wide search", "matched_pauc_tp": "a single promoter"}
TEST_COLUMNS = ["measure", "tau", "test", "models", "statistic", "p_value", "adjusted_p", "n", "z", "normal_p"]


@dataclass(frozen=True, kw_only=True)
class AucSummaryOptions(Options):
    min_regions: int = option(200, "Leave out sets with fewer regions than this.", 0, 10_000_000)
    tau: int = option(25, "The tau of the report's headline, or the nearest in the tables. All are tested.", 1, 100)
    matrix: Literal["given", "revised"] = option("given", "Compare the models on the given or the revised matrices.")
    model: tuple[ComparedModel, ...] = option((), "Models to compare; by default those that most sets have.")


@dataclass(frozen=True, kw_only=True, eq=False)
class AucSummaryResult(Result):
    TOOL = "auc-summary"

    options: AucSummaryOptions
    tests: pd.DataFrame
    wins: pd.DataFrame
    models: pd.DataFrame
    differences: pd.DataFrame  # the densities of the paired differences
    tau: int  # of the headline

    def files(self) -> dict[str, Output | None]:
        tables = {"tests.tsv": self.tests, "wins.tsv": self.wins, "models.tsv": self.models}
        return {**tables, "differences.tsv": self.differences}


def auc_summary(
    tables: Sequence[pd.DataFrame], options: AucSummaryOptions | None = None, *, name: str = "AUC tables"
) -> AucSummaryResult:
    """Paired tests of the models over AUC tables (Kondrakhin et al. 2016). Each dataset and matrix is one block."""
    options = options or AucSummaryOptions()
    if not tables:
        raise InputError("there are no AUC tables.")
    notices: list[str] = []
    blocks, models = _blocks(tables, options, notices)
    tests, wins, means, densities = [], [], [], []
    for tau, at_tau in blocks.groupby("tau"):
        for measure in MEASURES:
            labels, values = {"measure": measure, "tau": tau}, at_tau[measure][models].to_numpy().round(9)
            tests += [labels | row for row in _tests(values, models)]
            wins += [labels | row for row in _wins(values, models)]
            for model, column in zip(models, values.T, strict=True):
                means.append(
                    labels | {"model": model, "n": len(column), "mean": column.mean(), "sd": pd.Series(column).std()}
                )
            for first, second in combinations(range(len(models)), 2):
                differences = (values[:, first] - values[:, second]).round(9)
                half_width = 0.1 * np.ptp(differences)
                points = density.grid(differences, half_width)
                curve = {"difference": points, "density": density.density(differences, half_width, points)}
                densities.append(pd.DataFrame(labels | {"models": f"{models[first]},{models[second]}"} | curve))

    tau = min(blocks.index.unique("tau"), key=lambda one: (abs(one - options.tau), one))
    test_table, mean_table = pd.DataFrame(tests, columns=[*TEST_COLUMNS, "mean_difference"]), pd.DataFrame(means)
    return AucSummaryResult(
        dataset=name,
        answer=_answer(mean_table[mean_table.tau == tau], test_table[test_table.tau == tau]),
        notices=tuple(notices),
        options=options,
        tests=test_table,
        wins=pd.DataFrame(wins),
        models=mean_table,
        differences=pd.concat(densities, ignore_index=True),
        tau=int(tau),
    )


def _blocks(
    tables: Sequence[pd.DataFrame], options: AucSummaryOptions, notices: list[str]
) -> tuple[pd.DataFrame, list[str]]:
    """One row for each tau and set, with the columns (measure, model), and the models."""
    rows = pd.concat([table.assign(table=number) for number, table in enumerate(tables)], ignore_index=True)
    source = examples(rows.source) if "source" in rows else ""
    rows = rows[rows.matrix == options.matrix]
    if rows.empty:
        raise InputError(f"there are no AUCs of {options.matrix} matrices.", source)
    small = rows.n_regions < options.min_regions
    if small.any():
        names = sorted(rows[small].drop_duplicates(["table", "dataset"]).dataset)
        what = f"{counted(len(names), 'set')} with fewer than {options.min_regions} regions"
        if small.all():
            raise InputError(f"there is nothing but {what}. Lower --min-regions to use them.", source)
        notices.append(f"Left out {what}: {examples(names)}.")
    rows = rows[~small].drop_duplicates(["table", "dataset", "motif_id", "tau", "model", *MEASURES])
    if len(clashes := rows[rows.duplicated(["table", "dataset", "motif_id", "tau", "model"])]):
        clash = clashes.iloc[0]
        problem = f"{clash.dataset} has two different rows for {clash.motif_id}, {clash.model} and tau {clash.tau}."
        raise InputError(f"{problem} Give each dataset its own name.", clash.get("source", ""), clash.get("line"))

    wide = rows.pivot(index=["tau", "dataset", "motif_id", "table"], columns="model", values=MEASURES)
    present = wide[MEASURES[0]].notna().mean()
    order = [*MODEL_NAMES, *present.index]
    models: list[str] = list(options.model) or sorted(present.index[present >= 0.5], key=order.index)
    if len(models) < 2 or not set(models) <= set(present.index):
        raise InputError(f"a comparison needs two or more models, and the tables have {listed(present.index)}.", source)
    if others := [model for model in present.index if model not in models and not options.model]:
        notices.append(f"Left out the models that most sets lack: {listed(others)}.")
    wide = wide[[(measure, model) for measure in MEASURES for model in models]]
    incomplete = wide.isna().any(axis=1).to_numpy()
    if incomplete.all():
        raise InputError(f"no set has all of the models {listed(models)}.", source)
    same = pd.DataFrame(wide.to_numpy(), wide.index.droplevel("table")).reset_index().duplicated().to_numpy()
    for left_out, reason in ((incomplete, "without all of the models"), (same & ~incomplete, "given twice")):
        if sets := sorted({index[1:] for index in wide.index[left_out]}):
            notices.append(
                f"Left out rows of {counted(len(sets), 'set')} {reason}: {examples(one[0] for one in sets)}."
            )
    wide = wide[~incomplete & ~same]

    sets = wide.loc[wide.index.get_level_values("tau").max()].index.to_frame(index=False)
    if shared := int((sets.duplicated("dataset", keep=False) | sets.duplicated("motif_id", keep=False)).sum()):
        notices.append(
            f"{shared} of {len(sets)} sets share a matrix or a dataset's name with another. Such sets are not "
            "independent, so the p-values are somewhat too small."
        )
    return wide, models


def _tests(values: np.ndarray, models: list[str]) -> Iterator[dict[str, Any]]:
    overall = paired.friedman(values)
    yield {"test": "friedman", "models": ",".join(models), "adjusted_p": overall.p_value} | asdict(overall)
    pairs = list(combinations(range(len(models)), 2))
    differences = [values[:, first] - values[:, second] for first, second in pairs]
    for name, test in (("wilcoxon", paired.wilcoxon), ("sign", paired.sign_test)):
        outcomes = [test(difference) for difference in differences]
        adjusted = holm(np.array([outcome.p_value for outcome in outcomes]))
        for (first, second), outcome, adjusted_p, difference in zip(
            pairs, outcomes, adjusted, differences, strict=True
        ):
            labels = {"test": name, "models": f"{models[first]},{models[second]}"}
            yield labels | asdict(outcome) | {"adjusted_p": adjusted_p, "mean_difference": difference.mean().round(12)}


def _wins(values: np.ndarray, models: list[str]) -> list[dict[str, Any]]:
    highest = values == values.max(axis=1, keepdims=True)
    winners = highest.sum(axis=1)
    counts = dict(zip(models, highest[winners == 1].sum(axis=0), strict=True))
    counts |= {
        "all_equal": (winners == len(models)).sum(),
        "partial_tie": ((winners > 1) & (winners < len(models))).sum(),
    }
    return [{"model": model, "wins": int(count), "n": len(values)} for model, count in counts.items()]


def _answer(means: pd.DataFrame, tests: pd.DataFrame) -> str:
    count = means.n.iloc[0]
    wilcoxon = tests[tests.test == "wilcoxon"]
    advice = [
        f"{use}, {_advice(means[means.measure == one], wilcoxon[wilcoxon.measure == one])}" for one, use in USES.items()
    ]
    too_few = f" Fewer than {paired.FEWEST_PAIRS} sets are too few for a test." if count < paired.FEWEST_PAIRS else ""
    return f"Over {counted(count, 'set')} at tau {means.tau.iloc[0]}: for {'. For '.join(advice)}.{too_few}"


def _advice(means: pd.DataFrame, wilcoxon: pd.DataFrame) -> str:
    """The model that the signed-rank tests favour. A mean alone can follow one outlying set."""
    z: dict[tuple[str, str], float] = {}
    p_values: dict[tuple[str, str], float] = {}
    for row in wilcoxon.itertuples():
        first, second = row.models.split(",")
        z |= {(first, second): row.z, (second, first): -row.z}
        p_values |= dict.fromkeys([(first, second), (second, first)], row.adjusted_p)
    mean = dict(zip(means.model, means["mean"], strict=True))
    best, *others = sorted(mean, key=lambda one: (-sum(z.get((one, other), 0) for other in mean), -mean[one]))
    names = {model: MODEL_NAMES.get(model) or str(model) for model in mean}
    level = [names[other] for other in others if p_values[best, other] > 0.05 or z[best, other] <= 0]
    if len(level) == len(others):
        means_of_all = ", ".join(f"{names[model]} {value:.4f}" for model, value in mean.items())
        return f"no model is clearly the best (mean partial AUC: {means_of_all})"
    advice = (
        f"{names[best]} leads, but not significantly over {listed(level)}" if level else f"use the {names[best]} model"
    )
    figures = f"mean partial AUC {mean[best]:.4f} against {mean[others[0]]:.4f} for {names[others[0]]}"
    return f"{advice} ({figures}; {stated('adjusted p', p_values[best, others[0]])})"
