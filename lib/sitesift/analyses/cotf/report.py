"""The report of Co-TF adjacency."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon

from sitesift.analyses.cotf.analysis import CotfResult
from sitesift.core.wording import examples, probability, shortened
from sitesift.report import frame
from sitesift.report.document import Cell, Column, Document
from sitesift.report.style import BLUE, LIGHT, PALETTE, RED, fixed

GROUPS_LISTED, MOTIFS_DRAWN, SPACINGS_LISTED, SPACINGS_DRAWN = 14, 4, 10, 2


def draw(result: CotfResult) -> Document:
    document, table = frame.begin("Co-TF adjacency", result), result.cofactors
    central = table[table.masked_p.notna()].sort_values("masked_p", kind="stable")
    shown = pd.concat([table[table.primary], central[central.independent]]).head(GROUPS_LISTED)
    document.heading("The primary motif and its independent co-factors")
    _groups(document, result, shown)
    explained = central[~central.independent]
    document.caption(
        f"Each line is the best motif of a group of look-alikes. The profile shows its sites out to "
        f"{result.bins.distance.max() + result.bins.distance.min():,.0f} bp on both sides of the summit, from zero "
        "to its own maximum. A co-factor is independent if it stays central with stronger groups' sites masked."
        + (f" Central, but not independent: {examples(explained['name'], 12)}." if len(explained) else "")
    )
    _spacings(document, result)
    _adjacency(document, result, pd.concat([shown, table.drop_duplicates("group")]).drop_duplicates("motif_id"))
    if result.evaluation:
        document.heading("The ranking against the known co-factors", keep=2.6)
        [axes], points = document.axes(1.9, 3, used=1), result.evaluation.table
        axes.plot([0, 1], [0, 1], color=LIGHT, linestyle="--", linewidth=0.8)
        axes.plot([0, *points.fpr], [0, *points.tpr], color=BLUE)
        axes.set(xlabel="Share of other families", ylabel="Share of known families")
        axes.set_title(f"AUC {result.evaluation.auc:.3f}")
    frame.end(
        document,
        result,
        f"For each of {len(table):,} motifs ({frame.library_name(result.motifs)}), the log-odds affinity of the "
        f"central {result.window} bp of {result.regions:,} regions was compared with that of windows in their flanks, "
        "by a logistic score test that allows for base composition, with Benjamini-Hochberg q-values. Groups of "
        "look-alike motifs were called independent if they stayed significant after masking the sites of the "
        "independent groups above them. Spacings were tested by binomial tests with Bonferroni's correction, counting "
        "near-identical sequences once. The ordered adjacency score follows the prose of {Pan}, whose exact equations "
        "were not available.",
    )
    return document


def _groups(document: Document, result: CotfResult, leaders: pd.DataFrame) -> None:
    rows: list[list[Cell]] = []
    for row in leaders.itertuples():
        density = result.bins.sites_per_kb[result.bins.motif_id == row.motif_id].to_numpy()
        profile = partial(_profile, density, RED if row.primary else BLUE)
        about = f"primary\n{row.family}".strip() if row.primary else row.family
        rows.append([f"{row.name}\n{row.motif_id}", result.motifs[row.Index], about, profile, probability(row.q_value)])
    columns = [Column("Motif", 1.15), Column("Logo", 1.75), Column("Family", 1.95), Column("Distance profile", 1.35)]
    document.table([*columns, Column("q-value", 0.67, True)], rows, row_height=0.42)


def _profile(density: np.ndarray, colour: str, page: Figure, x: float, y: float, width: float, height: float) -> None:
    heights = np.concatenate([density[::-1], density]) / max(density.max(), 1e-9)
    outline = [(x, y), *zip(np.linspace(x, x + width, len(heights)), y + height * heights, strict=True), (x + width, y)]
    page.add_artist(Polygon(outline, facecolor=colour, linewidth=0, transform=page.dpi_scale_trans))


def _spacings(document: Document, result: CotfResult) -> None:
    preferred = result.spacings[result.spacings.adjusted_p <= 0.05]
    preferred = preferred.sort_values("independent", ascending=False, kind="stable")
    document.heading("Preferred spacings from the primary site", keep=2.5 if len(preferred) else 0.3)
    if preferred.empty:
        document.paragraph("No co-factor's sites prefer one gap to its neighbours.")
        return
    best = preferred.drop_duplicates("motif_id").head(SPACINGS_DRAWN)
    for axes, row in zip(document.axes(1.3, SPACINGS_DRAWN, used=len(best)), best.itertuples(), strict=True):
        _spacing_plot(axes, result.spacing_counts[row.motif_id], row)
    columns = [Column("Co-factor", 1.7), Column("Gap (bp)", 0.75, True), Column("Side", 0.95), Column("Strand", 0.8)]
    columns += [Column("Pairs", 0.7, True), Column("Expected", 0.9, True), Column("Adjusted p", 1.07, True)]
    rows = [
        [
            row.name if row.independent else f"{row.name} *",
            str(row.gap),
            row.side,
            row.strand,
            f"{row.count:,}",
            fixed(row.expected, 1),
            probability(row.adjusted_p),
        ]
        for row in preferred.head(SPACINGS_LISTED).itertuples()
    ]
    document.table(columns, rows)
    if not preferred.independent.all():
        document.caption("* Not independent: the motif may merely overlap another co-factor's sites.")


def _spacing_plot(axes: Axes, counts: np.ndarray, best: Any) -> None:
    gaps = np.arange(counts.shape[2]) + 0.5
    for (side, strand), heights in zip(np.ndindex(2, 2), counts.reshape(4, -1), strict=True):
        if heights.any():
            axes.vlines(
                gaps if side else -gaps, 0, -heights if strand else heights, color=(BLUE, RED)[strand], linewidth=0.7
            )
    x, y = (
        (-1 if best.side == "upstream" else 1) * (best.gap + 0.5),
        (-1 if best.strand == "opposite" else 1) * best.count,
    )
    axes.annotate(
        f"{best.gap} bp",
        (x, y),
        (12, 0),
        textcoords="offset points",
        va="center",
        arrowprops={"arrowstyle": "-", "linewidth": 0.5},
    )
    axes.yaxis.set_major_formatter(lambda value, position: f"{abs(value):g}")
    axes.set_xlabel("Gap (bp), on either side" if best.side == "either" else "Gap (bp): upstream | downstream")
    axes.set(title=shortened(best.name, 40), ylabel="Pairs" if best.strand == "either" else "Opposite | same strand")


def _adjacency(document: Document, result: CotfResult, leaders: pd.DataFrame) -> None:
    document.heading("The ordered adjacency score, bin by bin", keep=4.2)
    panels = {
        "sites_per_kb": "Sites per kb",
        "mean_top_score": "Mean of the top scores",
        "first_difference": "First-order difference",
        "second_difference": "Second-order difference",
    }
    row_of_axes = [*document.axes(1.3, 2, left=0.65), *document.axes(1.3, 2, left=0.65)]
    for axes, (column, label) in zip(row_of_axes, panels.items(), strict=True):
        for row, colour in zip(leaders.head(MOTIFS_DRAWN).itertuples(), PALETTE, strict=False):
            bins = result.bins[result.bins.motif_id == row.motif_id]
            name = f"{shortened(row.name, 20)}, score {row.adjacency_score:.2g}"
            axes.plot(bins.distance, bins[column], color=colour, linewidth=0.9, label=name)
        axes.set(xlabel="Distance from the summit (bp)", ylabel=label)
        axes.locator_params(nbins=4)
    row_of_axes[0].legend()
