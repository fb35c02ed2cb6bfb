"""The report of ROC curves for best sites union."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from sitesift.analyses.roc.analysis import RocResult
from sitesift.core.motif import Motif
from sitesift.core.wording import listed
from sitesift.report.blocks import (
    Block,
    Caption,
    Cell,
    Column,
    Heading,
    Listing,
    Methods,
    Plot,
    Table,
    Title,
)
from sitesift.report.style import LIGHT, MODEL_COLOURS, fixed
from sitesift.scan.models import MODEL_NAMES
from sitesift.stats.roc import MAX_FPR

MOTIFS_LISTED = 30
MOTIFS_DRAWN = 4


def blocks(result: RocResult) -> list[Block]:
    drawn = result.motifs.motifs[:MOTIFS_DRAWN]
    revised = list(result.revised or ())
    report: list[Block] = [
        Title("ROC curves for best sites union"),
        _matrices(result, [*drawn, *revised[:MOTIFS_DRAWN]]),
    ]
    for number, motif in enumerate([*drawn, *revised[:1]], 1):
        trained = ", measured on its own training data" if motif in revised else ""
        report += [Heading(f"{motif.label}{trained}"), *_curves(result, motif, number)]
    if len(result.motifs) > MOTIFS_DRAWN:
        report.append(Heading("The next matrices"))
        report.append(_matrices(result, list(result.motifs.motifs[MOTIFS_DRAWN:MOTIFS_LISTED])))
    columns = {"motif_id": "Matrix", "model": "Model", "tau": "Tau", "matched_auc": "Matched AUC"}
    columns |= {"union_auc": "Union AUC", "null_auc": "Null AUC"}
    listing = Listing("All areas", result.aucs, columns, file="aucs.tsv", motifs=[*result.motifs, *revised])
    return [*report, listing, _methods(result)]


def _methods(result: RocResult) -> Methods:
    options = result.options
    return Methods(
        "The best site of each matrix was found on both strands of "
        f"{result.aucs.n_regions.iloc[0]:,} regions and of {options.shuffles} {options.shuffle} shuffles of each, "
        f"under the {listed(MODEL_NAMES[model] for model in options.model)} models. A region was kept if any model "
        "scored it in its top tau percent. The union AUC compares kept regions with their own shuffles "
        "({Kondrakhin}). The matched AUC compares them with shuffles that were selected in the same way, so that "
        f"chance is 0.5 at every tau. Intervals come from {options.bootstraps} bootstrap samples of the regions, "
        "with selection repeated in each." + (" MATCH is described by {Kel}." if "match" in options.model else ""),
        library=result.motifs,
    )


def _matrices(result: RocResult, motifs: list[Motif]) -> Table:
    rows: list[list[Cell]] = []
    for motif in motifs:
        aucs = result.aucs[result.aucs.motif_id == motif.id]
        best = aucs.loc[aucs.mean_matched_auc.idxmax()]
        figures = [str(best.tau), _interval(best), fixed(best.mean_matched_auc, 3)]
        rows.append([f"{motif.name}\n{motif.id}", motif, MODEL_NAMES[best.model], *figures])
    titles = [Column("Matrix", 1.3), Column("Logo", 2.15), Column("Best model", 1.05), Column("Tau", 0.35, True)]
    titles += [Column("Matched AUC", 1.3, True), Column("Mean\nover tau", 0.72, True)]
    return Table(titles, rows)


def _interval(row: pd.Series) -> str:
    return f"{row.matched_auc:.3f} ({row.matched_auc_low:.3f}-{row.matched_auc_high:.3f})"


def _curves(result: RocResult, motif: Motif, number: int) -> list[Block]:
    aucs = result.aucs[result.aucs.motif_id == motif.id]
    curves = result.curves[result.curves.motif_id == motif.id]
    plots = [
        Plot(f"roc-{number}-tau-{tau}", partial(_plots, own, tau), panels=3 if tau < 100 else 2, columns=3)
        for tau, own in curves.groupby("tau", sort=False)
    ]
    if number > 1:
        return [*plots, _areas(aucs)]
    about_curves = Caption(
        "Judge by the matched curve: without sites it follows the diagonal. The published union curve rises even "
        "without sites, to the null AUC below, because only the real regions are selected for high scores. At tau 100 "
        "nothing is selected and the two agree."
    )
    about_areas = Caption(
        "Partial areas are of the matched curve. Few false positives matter in a genome-wide search (chance 0.005, "
        "at most 0.1); many true positives matter in a single promoter (chance 0.02, at most 0.2)."
    )
    return [plots[0], about_curves, *plots[1:], _areas(aucs), about_areas]


def _plots(curves: pd.DataFrame, tau: int, matched: Axes, corner: Axes, *published: Axes) -> None:
    _plot(matched, curves[curves.curve == "matched"], f"Tau {tau}: matched", 1)
    _plot(corner, curves[curves.curve == "matched"], "Few false positives", MAX_FPR)
    for axes in published:
        _plot(axes, curves[curves.curve == "union"], "Union, as published", 1)


def _areas(aucs: pd.DataFrame) -> Table:
    titles = ["Tau", "Kept", "Left out", "Matched AUC\n(95% interval)", "Partial\nFPR<0.1", "Partial\nTPR>0.8"]
    titles += ["Union\nAUC", "Null\nAUC"]
    widths = [0.45, 0.65, 0.65, 1.35, 0.72, 0.72, 0.6, 0.6]
    rows = [
        [
            *(MODEL_NAMES[row.model], str(row.tau), f"{row.n_kept:,}", f"{row.percent_empty:.0f}%", _interval(row)),
            *(fixed(row.matched_pauc_fp, 4), fixed(row.matched_pauc_tp, 4), fixed(row.union_auc, 3)),
            fixed(row.null_auc, 3),
        ]
        for row in aucs.itertuples()
    ]
    return Table([Column("Model", 1.13), *map(Column, titles, widths, [True] * len(titles))], rows)


def _plot(axes: Axes, curves: pd.DataFrame, title: str, max_fpr: float) -> None:
    axes.plot([0, 1], [0, 1], color=LIGHT, linewidth=0.8, linestyle="--")
    for model, curve in curves.groupby("model", sort=False):
        axes.plot(curve.fpr, curve.tpr, color=MODEL_COLOURS[model], label=MODEL_NAMES[model])
    axes.set(xlim=(0, max_fpr), ylim=(0, 1.01), xticks=[0, max_fpr / 2, max_fpr], yticks=[0, 0.5, 1], title=title)
    axes.set(xlabel="False-positive rate", ylabel="True-positive rate")
