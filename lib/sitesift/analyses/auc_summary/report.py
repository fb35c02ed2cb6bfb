"""The report of Summary on AUCs."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from sitesift.analyses.auc_summary.analysis import AucSummaryResult
from sitesift.core.wording import probability
from sitesift.report.blocks import (
    Back,
    Block,
    Caption,
    Column,
    Heading,
    Listing,
    Methods,
    Plot,
    Table,
    Title,
)
from sitesift.report.plots import density_curve
from sitesift.report.style import GREY, LIGHT, MODEL_COLOURS, PALETTE
from sitesift.scan.models import MODEL_NAMES

AREAS = {"auc": "Whole curve", "pauc_fp": "Genome-wide (FPR < 0.1)", "pauc_tp": "One promoter (TPR > 0.8)"}
KINDS = {"matched": "Matched AUCs, free of the selection effect", "union": "Union AUCs, as published"}


def blocks(result: AucSummaryResult) -> list[Block]:
    explanation = Caption(
        "Each curve is the density of one model's area less another's over the sets. The table gives each model's "
        "mean and, in brackets, the sets that it wins outright. Pairwise p-values are Wilcoxon's, with Holm's "
        "adjustment."
    )
    report = [Title("Summary on AUCs"), *_comparison(result, "matched"), explanation]
    if result.models.tau.nunique() > 1:
        report.append(Heading("Each model against the models' mean, by tau"))
        report.append(Plot("lead-by-tau", partial(_leads, result), panels=3, height=1.4, left=0.65))
    columns = {"measure": "Measure", "tau": "Tau", "test": "Test", "models": "Models", "adjusted_p": "Adjusted p"}
    listing = Listing("All tests", result.tests, columns, file="tests.tsv")
    return [*report, listing, Back(_comparison(result, "union")), _methods(result)]


def _comparison(result: AucSummaryResult, kind: str) -> list[Block]:
    def draw(*panels: Axes) -> None:
        for axes, (area, label) in zip(panels, AREAS.items(), strict=True):
            _differences(axes, _at(result.differences, f"{kind}_{area}", result.tau), label)

    plot = Plot(f"{kind}-differences", draw, panels=3, height=1.3)
    return [Heading(f"{KINDS[kind]}, at tau {result.tau}"), plot, _table(result, kind)]


def _leads(result: AucSummaryResult, *panels: Axes) -> None:
    for axes, (area, label) in zip(panels, AREAS.items(), strict=True):
        means = result.models[result.models.measure == f"matched_{area}"]
        lead = means["mean"] - means.groupby("tau")["mean"].transform("mean")
        for model, own in means.groupby("model", sort=False):
            colour = MODEL_COLOURS.get(model, GREY)
            axes.plot(own.tau, lead[own.index], "o-", markersize=2.5, color=colour, label=_names(model))
        axes.set(title=label, xlabel="Tau")
        axes.locator_params(nbins=4)
    panels[0].set_ylabel("Lead in matched area")


def _methods(result: AucSummaryResult) -> Methods:
    return Methods(
        f"Site models were compared over {result.models.n.max()} sets of at least {result.options.min_regions} "
        "regions by the Friedman test and by pairwise Wilcoxon signed-rank and sign tests ({Kondrakhin}), with zero "
        "differences dropped, exact p-values for up to 25 sets, and Holm's adjustment across pairs. Sets that share "
        "a factor or a dataset are not independent.",
        unused=["seed"],
    )


def _at(table: pd.DataFrame, measure: str, tau: int) -> pd.DataFrame:
    return table[(table.measure == measure) & (table.tau == tau)]


def _names(models: str, between: str = "") -> str:
    return between.join(MODEL_NAMES.get(model, model) for model in models.split(","))


def _differences(axes: Axes, curves: pd.DataFrame, title: str) -> None:
    axes.axvline(0, color=LIGHT, linewidth=0.6)
    for index, (models, curve) in enumerate(curves.groupby("models", sort=False)):
        style = {"color": PALETTE[index % len(PALETTE)], "linestyle": "-" if index < len(PALETTE) else "--"}
        density_curve(axes, curve.difference, curve.density, label=_names(models, " \N{MINUS SIGN} "), **style)
    axes.set(title=title, xlabel="Paired difference", ylabel="Density", ylim=0)
    axes.locator_params(nbins=3)


def _table(result: AucSummaryResult, kind: str) -> Table:
    columns = []
    for area in AREAS:
        means, wins, tests = (
            _at(table, f"{kind}_{area}", result.tau) for table in (result.models, result.wins, result.tests)
        )
        won = wins.set_index("model").wins
        cells = {_names(row.model): f"{row.mean:.4f} ({won[row.model]})" for row in means.itertuples()}
        cells["tied for best"] = f"({won.all_equal + won.partial_tie})"
        for row in tests[tests.test != "sign"].itertuples():
            label = "Friedman p" if row.test == "friedman" else f"p, {_names(row.models, ' against ')}"
            cells[label] = probability(row.adjusted_p)
        columns.append(cells)
    titles = [Column(label.replace(" (", "\n("), 1.35, True) for label in AREAS.values()]
    rows = [[label, *(cells[label] for cells in columns)] for label in columns[0]]
    return Table([Column(""), *titles], rows)
