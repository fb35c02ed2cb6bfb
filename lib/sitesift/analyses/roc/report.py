"""The report of ROC curves for best sites union."""

import pandas as pd
from matplotlib.axes import Axes

from sitesift.analyses.roc.analysis import RocResult
from sitesift.core.motif import Motif
from sitesift.core.wording import listed
from sitesift.report import frame
from sitesift.report.document import Cell, Column, Document
from sitesift.report.style import LIGHT, MODEL_COLOURS, fixed
from sitesift.scan.models import MODEL_NAMES
from sitesift.stats.roc import MAX_FPR

MOTIFS_LISTED = 30
MOTIFS_DRAWN = 4


def draw(result: RocResult) -> Document:
    document = frame.begin("ROC curves for best sites union", result)
    revised = list(result.revised or ())
    _matrices(document, result, [*result.motifs.motifs[:MOTIFS_DRAWN], *revised[:MOTIFS_DRAWN]])
    for index, motif in enumerate([*result.motifs.motifs[:MOTIFS_DRAWN], *revised[:1]]):
        trained = ", measured on its own training data" if motif in revised else ""
        document.heading(f"{motif.label}{trained}", keep=2.5)
        _curves(document, result, motif, explain=not index)
    if len(result.motifs) > MOTIFS_DRAWN:
        document.heading(f"The next matrices (aucs.tsv has all {len(result.motifs)})")
        _matrices(document, result, list(result.motifs.motifs[MOTIFS_DRAWN:MOTIFS_LISTED]))

    options = result.options
    frame.end(
        document,
        result,
        f"The best site of each matrix ({frame.library_name(result.motifs)}) was found on both strands of "
        f"{result.aucs.n_regions.iloc[0]:,} regions and of {options.shuffles} {options.shuffle} shuffles of each, "
        f"under the {listed(MODEL_NAMES[model] for model in options.model)} models. A region was kept if any model "
        "scored it in its top tau percent. The union AUC compares kept regions with their own shuffles "
        "({Kondrakhin}). The matched AUC compares them with shuffles that were selected in the same way, so that "
        f"chance is 0.5 at every tau. Intervals come from {options.bootstraps} bootstrap samples of the regions, "
        "with selection repeated in each." + (" MATCH is described by {Kel}." if "match" in options.model else ""),
    )
    return document


def _matrices(document: Document, result: RocResult, motifs: list[Motif]) -> None:
    rows: list[list[Cell]] = []
    for motif in motifs:
        aucs = result.aucs[result.aucs.motif_id == motif.id]
        best = aucs.loc[aucs.mean_matched_auc.idxmax()]
        figures = [str(best.tau), _interval(best), fixed(best.mean_matched_auc, 3)]
        rows.append([f"{motif.name}\n{motif.id}", motif, MODEL_NAMES[best.model], *figures])
    titles = [Column("Matrix", 1.3), Column("Logo", 2.15), Column("Best model", 1.05), Column("Tau", 0.35, True)]
    titles += [Column("Matched AUC", 1.3, True), Column("Mean\nover tau", 0.72, True)]
    document.table(titles, rows, row_height=0.55 if len(rows) < 3 else 0.4)


def _interval(row: pd.Series) -> str:
    return f"{row.matched_auc:.3f} ({row.matched_auc_low:.3f}-{row.matched_auc_high:.3f})"


def _curves(document: Document, result: RocResult, motif: Motif, explain: bool) -> None:
    aucs = result.aucs[result.aucs.motif_id == motif.id]
    curves = result.curves[result.curves.motif_id == motif.id]
    for index, tau in enumerate(aucs.tau.unique()):
        matched, corner, *published = document.axes(1.6, 3, used=3 if tau < 100 else 2)
        at_tau = curves[curves.tau == tau]
        _plot(matched, at_tau[at_tau.curve == "matched"], f"Tau {tau}: matched", 1)
        _plot(corner, at_tau[at_tau.curve == "matched"], "Few false positives", MAX_FPR)
        for axes in published:
            _plot(axes, at_tau[at_tau.curve == "union"], "Union, as published", 1)
        if not index:
            matched.legend(loc="lower right", handlelength=1.2, borderaxespad=0)
        if explain and not index:
            document.caption(
                "Judge by the matched curve: without sites it follows the diagonal. The published union curve rises "
                "even without sites, to the null AUC below, because only the real regions are selected for high "
                "scores. At tau 100 nothing is selected and the two agree."
            )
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
    document.table([Column("Model", 1.13), *map(Column, titles, widths, [True] * len(titles))], rows)
    if explain:
        document.caption(
            "Partial areas are of the matched curve. Few false positives matter in a genome-wide search (chance "
            "0.005, at most 0.1); many true positives matter in a single promoter (chance 0.02, at most 0.2)."
        )


def _plot(axes: Axes, curves: pd.DataFrame, title: str, max_fpr: float) -> None:
    axes.plot([0, 1], [0, 1], color=LIGHT, linewidth=0.8, linestyle="--")
    for model, curve in curves.groupby("model", sort=False):
        axes.plot(curve.fpr, curve.tpr, color=MODEL_COLOURS[model], label=MODEL_NAMES[model])
    axes.set(xlim=(0, max_fpr), ylim=(0, 1.01), xticks=[0, max_fpr / 2, max_fpr], yticks=[0, 0.5, 1], title=title)
    axes.set(xlabel="False-positive rate", ylabel="True-positive rate")
