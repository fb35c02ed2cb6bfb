"""The report of Summary on AUCs."""

import pandas as pd
from matplotlib.axes import Axes

from sitesift.analyses.auc_summary.analysis import AucSummaryResult
from sitesift.core.wording import probability
from sitesift.report import frame
from sitesift.report.document import TEXT_WIDTH, Column, Document
from sitesift.report.plots import density_curve
from sitesift.report.style import GREY, LIGHT, MODEL_COLOURS, PALETTE
from sitesift.scan.models import MODEL_NAMES

AREAS = {"auc": "Whole curve", "pauc_fp": "Genome-wide (FPR < 0.1)", "pauc_tp": "One promoter (TPR > 0.8)"}
KINDS = {"matched": "Matched AUCs, free of the selection effect", "union": "Union AUCs, as published"}


def draw(result: AucSummaryResult) -> Document:
    document = frame.begin("Summary on AUCs", result)
    for kind, title in KINDS.items():
        document.heading(f"{title}, at tau {result.tau}", keep=3.5)
        row = document.axes(1.3, 3)
        for axes, (area, label) in zip(row, AREAS.items(), strict=True):
            _differences(axes, _at(result.differences, f"{kind}_{area}", result.tau), label)
        row[0].legend(loc="upper left", bbox_to_anchor=(0, -0.33), ncols=3, borderaxespad=0)
        document.top -= 0.16 * -(-len(row[0].get_legend_handles_labels()[0]) // 3)
        _table(document, result, kind)
        if kind == "matched":
            document.caption(
                "Each curve is the density of one model's area less another's over the sets. The table gives each "
                "model's mean and, in brackets, the sets that it wins outright. Pairwise p-values are Wilcoxon's, "
                "with Holm's adjustment."
            )
    if result.models.tau.nunique() > 1:
        document.heading("Each model against the models' mean, by tau", keep=2.3)
        row = document.axes(1.4, 3, left=0.65)
        for axes, (area, label) in zip(row, AREAS.items(), strict=True):
            means = result.models[result.models.measure == f"matched_{area}"]
            lead = means["mean"] - means.groupby("tau")["mean"].transform("mean")
            for model, own in means.groupby("model", sort=False):
                axes.plot(
                    own.tau,
                    lead[own.index],
                    "o-",
                    markersize=2.5,
                    color=MODEL_COLOURS.get(model, GREY),
                    label=_names(model),
                )
            axes.set(title=label, xlabel="Tau")
            axes.locator_params(nbins=4)
        row[0].set_ylabel("Lead in matched area")
        row[0].legend()
    frame.end(
        document,
        result,
        f"Site models were compared over {result.models.n.max()} sets of at least {result.options.min_regions} "
        "regions by the Friedman test and by pairwise Wilcoxon signed-rank and sign tests ({Kondrakhin}), with zero "
        "differences dropped, exact p-values for up to 25 sets, and Holm's adjustment across pairs. Sets that share "
        "a factor or a dataset are not independent.",
    )
    return document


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


def _table(document: Document, result: AucSummaryResult, kind: str) -> None:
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
    document.table([Column("", TEXT_WIDTH - 3 * 1.35), *titles], rows, row_height=0.16)
