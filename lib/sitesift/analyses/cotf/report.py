"""The report of Co-TF adjacency."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from sitesift.analyses.cotf.analysis import CotfResult
from sitesift.core.wording import examples, probability, shortened
from sitesift.report.blocks import (
    Back,
    Block,
    Caption,
    Cell,
    Column,
    Heading,
    Listing,
    Methods,
    Paragraph,
    Plot,
    Sparkline,
    Table,
    Title,
)
from sitesift.report.style import BLUE, LIGHT, PALETTE, RED, fixed

GROUPS_LISTED, MOTIFS_DRAWN, SPACINGS_LISTED, SPACINGS_DRAWN = 14, 4, 10, 2


def blocks(result: CotfResult) -> list[Block]:
    table = result.cofactors
    shown = pd.concat([table[table.primary], result.signals]).head(GROUPS_LISTED)
    explained = table[(table.q_value <= result.options.max_q) & ~table.group.isin(table.group[table.independent])]
    explained = explained[~explained.group.isin(shown.group)]
    repeats = explained.group[explained.repeat]
    remnants = explained.group[~explained.repeat]
    leaders = pd.concat([shown, table.drop_duplicates("group").head(MOTIFS_DRAWN)]).drop_duplicates("motif_id")
    panels = 4 if result.options.second_order_weight else 3
    columns = {"name": "Motif", "motif_id": "Id", "family": "Family", "independent": "Independent"}
    columns |= {"z": "z", "q_value": "q-value"}
    adjacency = Plot("adjacency", partial(_adjacency, result, leaders), panels=panels, columns=2, height=1.3, left=0.65)
    report: list[Block] = [
        Title("Co-TF adjacency"),
        Heading(
            "The primary motif and its independent co-factors"
            if len(explained) or table.independent.any()
            else "The nearest motif"
        ),
        _groups(result, shown),
        Caption(
            "Each line is the best motif of a group of look-alikes. The profile shows its sites on both sides of the "
            "summit. A co-factor is independent if it stays central with stronger groups' sites masked."
            + (f" Central, but not independent: {examples(remnants, 12)}." if len(remnants) else "")
            + (f" Central only because of repeats, here or in the flanks: {examples(repeats)}." if len(repeats) else "")
        ),
        Heading("Preferred spacings from the primary site"),
        *_spacings(result),
        Listing("All motifs", table, columns, file="cofactors.tsv", motifs=result.motifs, group="group"),
        Back([Heading("The ordered adjacency score, bin by bin"), adjacency]),
        _methods(result),
    ]
    if result.evaluation:
        report.append(Heading("The ranking against the known co-factors"))
        report.append(Plot("evaluation", partial(_evaluation, result.evaluation), columns=3, height=1.9))
    return report


def _evaluation(evaluation: Any, axes: Axes) -> None:
    axes.plot([0, 1], [0, 1], color=LIGHT, linestyle="--", linewidth=0.8)
    axes.plot([0, *evaluation.table.fpr], [0, *evaluation.table.tpr], color=BLUE)
    axes.set(xlabel="Share of other families", ylabel="Share of known families", title=f"AUC {evaluation.auc:.3f}")


def _methods(result: CotfResult) -> Methods:
    return Methods(
        f"For each of {len(result.cofactors):,} motifs, the log-odds affinity of the "
        f"central {result.window} bp of {result.regions:,} regions was compared with that of windows in their flanks, "
        "by a logistic score test that allows for base composition, with Benjamini-Hochberg q-values. Overlapping and "
        "near-identical regions were counted once. Independent co-factors were found in turn, each as the strongest "
        "motif that stayed significant after masking the sites of those before it. Spacings were tested by binomial "
        "tests with Bonferroni's correction. The ordered adjacency score follows the prose of {Pan}, whose exact "
        "equations were not available.",
        window=f"{result.reach:,} bp on each side of the summit",
        unused=["reach"],
        library=result.motifs,
    )


def _groups(result: CotfResult, leaders: pd.DataFrame) -> Table:
    central = result.cofactors[result.cofactors.q_value <= result.options.max_q]
    rows: list[list[Cell]] = []
    for row in leaders.itertuples():
        profile = _profile(result.bins[result.bins.motif_id == row.motif_id], RED if row.primary else BLUE)
        members = central[central.group == row.group]
        about = f"{row.group}{', primary' if row.primary else ''}\n{examples([row.name, *members['name']], 3)}"
        motif = result.motifs[row.Index]
        rows.append([about, motif, f"{row.name}\n{row.motif_id}", profile, probability(row.q_value)])
    columns = [Column("Group\nCentral members"), Column("Logo", 1.7), Column("Best matrix", 1.05)]
    return Table([*columns, Column("Sites per kb", 1.4), Column("q-value", 0.67, True)], rows)


def _profile(bins: pd.DataFrame, colour: str) -> Sparkline:
    distances = bins.distance.to_numpy()
    density = bins.sites_per_kb.to_numpy()
    return Sparkline(np.r_[-distances[::-1], distances], np.r_[density[::-1], density], colour=colour)


def _spacings(result: CotfResult) -> list[Block]:
    preferred = result.spacings[result.spacings.adjusted_p <= 0.05]
    preferred = preferred.sort_values("independent", ascending=False, kind="stable")
    if preferred.empty:
        return [Paragraph("No co-factor's sites prefer one gap to its neighbours.")]
    best = preferred.drop_duplicates("motif_id").head(SPACINGS_DRAWN)

    def draw(*panels: Axes) -> None:
        for axes, row in zip(panels, best.itertuples(), strict=True):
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
    section: list[Block] = [
        Plot("spacings", draw, panels=len(best), columns=SPACINGS_DRAWN, height=1.3),
        Table(columns, rows),
    ]
    if not preferred.independent.all():
        section.append(Caption("* Not independent: the motif may merely overlap another co-factor's sites."))
    return section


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


def _adjacency(result: CotfResult, leaders: pd.DataFrame, *row_of_axes: Axes) -> None:
    panels = {
        "sites_per_kb": "Sites per kb",
        "mean_top_score": "Mean of the top scores",
        "first_difference": "First-order difference",
        "second_difference": "Second-order difference",
    }
    for axes, (column, label) in zip(row_of_axes, panels.items(), strict=False):
        for row, colour in zip(leaders.head(MOTIFS_DRAWN).itertuples(), PALETTE, strict=False):
            bins = result.bins[result.bins.motif_id == row.motif_id]
            name = f"{shortened(row.name, 20)}, score {row.adjacency_score:.2g}"
            axes.plot(bins.distance, bins[column], color=colour, linewidth=0.9, label=name)
        axes.set(xlabel="Distance from the summit (bp)", ylabel=label)
        axes.locator_params(nbins=4)
