"""The report of Summary on AUCs."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from sitesift.analyses.auc_summary.analysis import AucSummaryResult, model_name
from sitesift.core.wording import probability
from sitesift.report.blocks import Back, Block, Caption, Column, Heading, Listing, Methods, Plot, Table, Title
from sitesift.report.plots import density_curve
from sitesift.report.style import GREY, INK, LIGHT, MODEL_COLOURS, PALETTE
from sitesift.stats.paired import EXACT_UP_TO

AREAS = {"pauc_fp": "Genome-wide (FPR < 0.1)", "pauc_tp": "One promoter (TPR > 0.8)", "auc": "Whole curve"}
LISTED_COLUMNS = {"measure": "Measure", "tau": "Tau", "test": "Test", "models": "Models", "adjusted_p": "Adjusted p"}


def blocks(result: AucSummaryResult) -> list[Block]:
    report: list[Block] = [
        Title("Summary on AUCs"),
        Plot("leads", partial(_leads, result), panels=3, left=0.7, below=0.25),
        Caption(
            f"Each dot is one set at tau {result.tau}: a model's matched area less the mean of all models. Higher is "
            "better, and the bar is the median."
        ),
        _table(result, "matched"),
        Caption(
            "Each model's mean area and, in brackets, the sets that it wins outright. Pairwise p-values are "
            "Wilcoxon's, two-sided and with Holm's adjustment; the test that one model beats all others needs less."
        ),
    ]
    if result.models.tau.nunique() > 1:
        report.append(Heading("The models' leads at each tau"))
        report.append(Plot("lead-by-tau", partial(_leads_by_tau, result), panels=3, height=1.4, left=0.7))
    published: list[Block] = [
        Heading(f"Union AUCs, as published, at tau {result.tau}"),
        Plot("union-differences", partial(_differences, result), panels=3, height=1.3),
        _table(result, "union"),
    ]
    listing = Listing("All tests", result.tests, LISTED_COLUMNS, file="tests.tsv")
    return [*report, listing, Back(published), _methods(result)]


def _at(table: pd.DataFrame, measure: str, tau: int) -> pd.DataFrame:
    return table[(table.measure == measure) & (table.tau == tau)]


def _names(models: str, between: str) -> str:
    return between.join(map(model_name, models.split(",")))


def _leads(result: AucSummaryResult, *panels: Axes) -> None:
    for axes, (area, title) in zip(panels, AREAS.items(), strict=True):
        values = result.areas[f"matched_{area}"]
        leads = values.sub(values.mean(axis=1), axis=0).round(9)
        sideways = 0.5 * (np.arange(len(leads)) + 0.5) / len(leads) - 0.25
        axes.axhline(0, color=LIGHT, linewidth=0.6)
        for place, (model, own) in enumerate(leads.items()):
            colour = MODEL_COLOURS.get(model, GREY)
            axes.plot(place + sideways, own, "o", markersize=2.5, color=colour, label=model_name(model))
            axes.hlines(own.median(), place - 0.35, place + 0.35, color=INK, linewidth=1, zorder=5)
        axes.set(title=title, xticks=[])
        axes.locator_params("y", nbins=4)
    panels[0].set_ylabel("Lead in matched area")


def _leads_by_tau(result: AucSummaryResult, *panels: Axes) -> None:
    for axes, (area, title) in zip(panels, AREAS.items(), strict=True):
        means = result.models[result.models.measure == f"matched_{area}"]
        lead = (means["mean"] - means.groupby("tau")["mean"].transform("mean")).round(9)
        for model, own in means.groupby("model", sort=False):
            colour = MODEL_COLOURS.get(model, GREY)
            axes.plot(own.tau, lead[own.index], "o-", markersize=2.5, color=colour, label=model_name(model))
        axes.set(title=title, xlabel="Tau")
        axes.locator_params(nbins=4)
    panels[0].set_ylabel("Mean lead in matched area")


def _differences(result: AucSummaryResult, *panels: Axes) -> None:
    for axes, (area, title) in zip(panels, AREAS.items(), strict=True):
        curves = _at(result.differences, f"union_{area}", result.tau)
        axes.axvline(0, color=LIGHT, linewidth=0.6)
        for index, (models, curve) in enumerate(curves.groupby("models", sort=False)):
            style = {"color": PALETTE[index % len(PALETTE)], "linestyle": "-" if index < len(PALETTE) else "--"}
            density_curve(axes, curve.difference, curve.density, label=_names(models, " \N{MINUS SIGN} "), **style)
        axes.set(title=title, xlabel="Paired difference", ylabel="Density", ylim=0)
        axes.locator_params(nbins=3)


def _table(result: AucSummaryResult, kind: str) -> Table:
    columns = [_cells(result, f"{kind}_{area}") for area in AREAS]
    titles = [Column(title.replace(" (", "\n("), 1.45, right=True) for title in AREAS.values()]
    return Table([Column(""), *titles], [[label, *(cells[label] for cells in columns)] for label in columns[0]])


def _cells(result: AucSummaryResult, measure: str) -> dict[str, str]:
    """One measure's column, by the rows' labels."""
    models = _at(result.models, measure, result.tau)
    wins = _at(result.wins, measure, result.tau).set_index("model").wins
    winner = result.winners[measure]
    cells = {"Best model": model_name(winner) if winner else "none"}
    cells["p, that one model beats all others"] = probability(models.best_p.min())
    cells |= {model_name(row.model): f"{row.mean:.4f} ({wins[row.model]})" for row in models.itertuples()}
    cells["tied for best"] = f"({wins.all_equal + wins.partial_tie})"
    for row in _at(result.tests, measure, result.tau).query("test != 'sign'").itertuples():
        label = "Friedman p" if row.test == "friedman" else f"p, {_names(row.models, ' against ')}"
        cells[label] = probability(row.adjusted_p)
    return cells


def _methods(result: AucSummaryResult) -> Methods:
    return Methods(
        f"Site models were compared at tau {result.tau} over {len(result.areas)} sets of at least "
        f"{result.options.min_regions} regions, by the Friedman test and by pairwise Wilcoxon signed-rank and sign "
        f"tests ({{Kondrakhin}}), with zero differences dropped, exact p-values for up to {EXACT_UP_TO} sets, and "
        "Holm's adjustment across pairs. A model was called best if the largest p-value of its one-sided Wilcoxon "
        "tests against the others, times the number of models, was at most 0.05.",
        unused=["seed"] if result.tau == result.options.tau else ["seed", "tau"],
    )
