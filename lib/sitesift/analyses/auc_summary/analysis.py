"""Summary on AUCs: which site model wins across many experiments?"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pandas as pd

from sitesift.analyses.auc_summary import comparison
from sitesift.analyses.auc_summary.options import AucSummaryOptions
from sitesift.analyses.auc_summary.sets import MEASURES, comparable_sets
from sitesift.core.errors import InputError
from sitesift.core.result import Output, Result
from sitesift.core.wording import counted, listed, stated
from sitesift.scan.models import MODEL_NAMES
from sitesift.stats import paired

USES = {"matched_pauc_fp": "a genome-wide search", "matched_pauc_tp": "a single promoter"}
TEST_COLUMNS = [
    *("measure", "tau", "test", "models", "statistic", "p_value", "adjusted_p", "n", "z", "normal_p"),
    "mean_difference",
]


@dataclass(frozen=True, kw_only=True, eq=False)
class AucSummaryResult(Result):
    TOOL = "auc-summary"

    options: AucSummaryOptions
    winners: dict[str, str | None]  # by measure, the model that beats all others at the headline tau
    tests: pd.DataFrame
    wins: pd.DataFrame
    models: pd.DataFrame
    differences: pd.DataFrame  # the densities of the paired differences
    tau: int  # of the headline
    areas: pd.DataFrame  # at that tau: a row for each set, and a column for each (measure, model)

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
    sets = comparable_sets(tables, options)
    areas = sets.areas.round(9)

    def for_each_tau_and_measure(compare: Callable[[pd.DataFrame], pd.DataFrame]) -> pd.DataFrame:
        parts = {(measure, tau): compare(own[measure]) for tau, own in areas.groupby("tau") for measure in MEASURES}
        return pd.concat(parts, names=["measure", "tau"]).reset_index(["measure", "tau"]).reset_index(drop=True)

    models = for_each_tau_and_measure(comparison.model_summaries)
    clear = models[(models.tau == sets.tau) & (models.best_p <= comparison.LEVEL)]
    winners = dict.fromkeys(MEASURES) | dict(zip(clear.measure, clear.model, strict=True))
    headline = areas.xs(sets.tau, level="tau")
    return AucSummaryResult(
        dataset=name,
        answer=_answer(headline, winners, sets.tau),
        notices=sets.notices,
        options=options,
        winners=winners,
        tests=for_each_tau_and_measure(comparison.rank_tests)[TEST_COLUMNS],
        wins=for_each_tau_and_measure(comparison.wins),
        models=models,
        differences=for_each_tau_and_measure(comparison.difference_densities),
        tau=sets.tau,
        areas=headline,
    )


def model_name(model: str) -> str:
    return MODEL_NAMES.get(model, model)


def _answer(areas: pd.DataFrame, winners: dict[str, str | None], tau: int) -> str:
    advice = ". For ".join(f"{use}, {_advice(areas[measure], winners[measure])}" for measure, use in USES.items())
    answer = f"Over {counted(len(areas), 'set')} at tau {tau}: for {advice}."
    fewest = comparison.fewest_sets(len(areas[MEASURES[0]].columns))
    return answer if len(areas) >= fewest else f"{answer} Fewer than {fewest} sets are too few for a test."


def _advice(values: pd.DataFrame, winner: str | None) -> str:
    """Ranks decide, because a mean can follow one outlying set."""
    means = values.mean()
    leader, *others = values.rank(axis=1).mean().sort_values(ascending=False, kind="stable").index
    if winner:
        rival = means.drop(winner).idxmax()
        figures = f"mean partial AUC {means[winner]:.4f} against {means[rival]:.4f} for {model_name(rival)}"
        return f"use the {model_name(winner)} model ({figures}; {stated('p', comparison.best_p(values, winner))})"

    figures = "mean partial AUC: " + ", ".join(f"{model_name(model)} {mean:.4f}" for model, mean in means.items())
    outcomes = {other: paired.wilcoxon((values[leader] - values[other]).to_numpy()) for other in others}
    pairs = len(means) * (len(means) - 1) / 2
    beaten = [other for other, one in outcomes.items() if one.z > 0 and one.p_value * pairs <= comparison.LEVEL]
    if not beaten:
        return f"no model is clearly the best ({figures})"
    level = [other for other in others if other not in beaten]
    return (
        f"{model_name(leader)} beats {listed(map(model_name, beaten))}, but is not clearly ahead of "
        f"{listed(map(model_name, level))} ({figures})"
    )
