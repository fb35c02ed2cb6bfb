"""The report of ROC curves for best sites union."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from sitesift.analyses.roc.analysis import RocResult
from sitesift.analyses.roc.presence import PRESENT_Q
from sitesift.core.motif import Motif
from sitesift.core.wording import listed, stated
from sitesift.report.blocks import Back, Block, Caption, Cell, Column, Heading, Listing, Methods, Plot, Table, Title
from sitesift.report.style import LIGHT, MODEL_COLOURS, fixed
from sitesift.scan.models import MODEL_NAMES
from sitesift.stats.roc import MAX_FPR

MOTIFS_LISTED = 8
LISTED_COLUMNS = {
    "name": "Factor",
    "motif_id": "Matrix",
    "verdict": "Verdict",
    "q_value": "q-value",
    "model": "Model",
    "tau": "Tau",
    "matched_auc": "Matched AUC",
    "union_auc": "Union AUC",
    "null_auc": "Null AUC",
}


def blocks(result: RocResult) -> list[Block]:
    top = result.motifs[0]
    revised = list(result.revised or ())
    aucs = result.aucs[result.aucs.motif_id == top.id]
    curves = result.curves[result.curves.motif_id == top.id]
    tau = aucs.tau.iloc[0]
    return [
        Title("ROC curves for best sites union"),
        _matrices(result, [*result.motifs.motifs[:MOTIFS_LISTED], *revised[:MOTIFS_LISTED]]),
        Caption(
            f"The verdict compares the regions with {result.control.description}. The matched AUC, from 0.5 for "
            "chance to 1, compares matrices and site models; unbound DNA can reach more than 0.5 too."
        ),
        Heading(f"Site models of {top.label}"),
        Plot("roc", partial(_matched_plots, curves, tau), panels=3 if tau < 100 else 2, columns=3),
        Caption(
            "The higher curve is the better model. Tau is the percentage of the regions, and of their shuffles, that "
            "each model selects by its best scores."
        ),
        _areas(aucs),
        Caption(
            "Partial areas are of the matched curve. Few false positives matter in a genome-wide search (chance "
            "0.005, at most 0.1); many true positives matter in a single promoter (chance 0.02, at most 0.2)."
        ),
        Listing("All areas", result.aucs, LISTED_COLUMNS, file="aucs.tsv", motifs=[*result.motifs, *revised]),
        Back(_published(curves[(curves.curve == "union") & (curves.tau < 100)])),
        _methods(result),
    ]


def _matrices(result: RocResult, motifs: list[Motif]) -> Table:
    rows: list[list[Cell]] = []
    for motif in motifs:
        aucs = result.aucs[result.aucs.motif_id == motif.id]
        best = aucs.loc[aucs.mean_matched_auc.idxmax()]
        if best.matrix == "given":
            verdict = f"{best.verdict}\n{stated('q', best.q_value)}"
            shares = f"{best.yes_share:.0%} / {best.no_share:.0%}" if best.verdict != "absent" else "-"
        else:
            verdict, shares = "revised on\nthese regions", "-"
        area = fixed(best.mean_matched_auc, 3)
        rows.append([f"{motif.name}\n{motif.id}", motif, verdict, shares, MODEL_NAMES[best.model], area])
    columns = [
        Column("Matrix", 1.15),
        Column("Logo"),
        Column("Verdict", 0.95),
        Column("With a site:\nregions / control", 1.1),
        Column("Best model", 0.95),
        Column("Mean\nmatched AUC", 0.9, right=True),
    ]
    return Table(columns, rows)


def _areas(aucs: pd.DataFrame) -> Table:
    widths = {"Tau": 0.45, "Regions\nkept": 0.7, "Matched AUC\n(95% interval)": 1.5, "Partial\nFPR<0.1": 0.8}
    widths |= {"Partial\nTPR>0.8": 0.8, "Union\nAUC": 0.65, "Null\nAUC": 0.65}
    rows = [
        [
            MODEL_NAMES[row.model],
            str(row.tau),
            f"{row.n_kept:,}",
            f"{row.matched_auc:.3f} ({row.matched_auc_low:.3f}-{row.matched_auc_high:.3f})",
            fixed(row.matched_pauc_fp, 4),
            fixed(row.matched_pauc_tp, 4),
            fixed(row.union_auc, 3),
            fixed(row.null_auc, 3),
        ]
        for row in aucs.itertuples()
    ]
    return Table([Column("Model"), *(Column(title, width, right=True) for title, width in widths.items())], rows)


def _matched_plots(curves: pd.DataFrame, tau: int, everything: Axes, corner: Axes, *selected: Axes) -> None:
    matched = curves[curves.curve == "matched"]
    _plot(everything, matched[matched.tau == 100], "All regions")
    _plot(corner, matched[matched.tau == 100], "All regions, few false positives", MAX_FPR)
    for axes in selected:
        _plot(axes, matched[matched.tau == tau], f"Selected at tau {tau}")


def _published(curves: pd.DataFrame) -> list[Block]:
    def draw(*panels: Axes) -> None:
        for axes, (tau, own) in zip(panels, curves.groupby("tau", sort=False), strict=True):
            _plot(axes, own, f"Tau {tau}")

    if curves.empty:
        return []
    return [
        Heading("The published union curves"),
        Plot("union-roc", draw, panels=curves.tau.nunique(), columns=3),
        Caption("These rise even without sites, to the null AUC, because only the real regions are selected."),
    ]


def _plot(axes: Axes, curves: pd.DataFrame, title: str, max_fpr: float = 1) -> None:
    axes.plot([0, 1], [0, 1], color=LIGHT, linewidth=0.8, linestyle="--")
    for model, curve in curves.groupby("model", sort=False):
        axes.plot(curve.fpr, curve.tpr, color=MODEL_COLOURS[model], label=MODEL_NAMES[model])
    axes.set(xlim=(0, max_fpr), ylim=(0, 1.01), xticks=[0, max_fpr / 2, max_fpr], yticks=[0, 0.5, 1], title=title)
    axes.set(xlabel="Shuffles with a site", ylabel="Regions with a site")


def _methods(result: RocResult) -> Methods:
    options = result.options
    against_shuffles = result.control.kind == "shuffles"
    rule = "which it had to beat by more than unbound DNA does" if against_shuffles else "allowing for base composition"
    return Methods(
        f"Each matrix's affinity in {result.aucs.n_regions.iloc[0]:,} regions was tested against "
        f"{result.control.description}, {rule}, and it was called present at q <= {PRESENT_Q}. Its best site was "
        f"found on both strands of the regions and of {options.shuffles} {options.shuffle} shuffles of each, under "
        f"the {listed(MODEL_NAMES[model] for model in options.model)} models. A region was kept if any model scored "
        "it in its top tau percent. The union AUC compares kept regions with their own shuffles ({Kondrakhin}). The "
        "matched AUC compares them with shuffles that were selected in the same way, so that chance is 0.5 at every "
        f"tau. Intervals come from {options.bootstraps} bootstrap samples of the regions, with selection repeated in "
        "each." + (" MATCH is described by {Kel}." if "match" in options.model else ""),
        library=result.motifs,
        window=result.window,
        unused=[] if options.uses_ips else ["ips_window"],
    )
