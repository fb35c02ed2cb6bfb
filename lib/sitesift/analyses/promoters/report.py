"""The report of Promoter sets."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from sitesift.analyses.promoters.analysis import PromotersResult
from sitesift.analyses.promoters.entries import DOWN, NO, UP, YES
from sitesift.core.wording import examples
from sitesift.genes.ids import AMBIGUOUS, UNMATCHED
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
from sitesift.report.plots import histograms
from sitesift.report.style import BLUE, GREY, LIGHT, RED


def blocks(result: PromotersResult) -> list[Block]:
    volcano = [Plot("volcano", partial(_volcano, result.genes), columns=2, height=2.3)] if result.from_table else []
    columns = {"entry": "Entry", "symbol": "Symbol", "set": "Set", "matched_by": "Matched by", "note": "Note"}
    composition: list[Block] = [
        Heading("The two sets' composition"),
        Plot("composition", partial(_composition, result), columns=2),
        Caption("The sets need not match in GC content: Site enrichment allows for the difference."),
    ]
    return [
        Title("Promoter sets"),
        *volcano,
        Heading("How the entries matched"),
        _matches(result.genes),
        Listing("All entries", result.genes, columns, file="genes.tsv"),
        *([Back(composition)] if len(result.yes) else []),
        _methods(result),
    ]


def _composition(result: PromotersResult, axes: Axes) -> None:
    yes_gc, no_gc = result.gc
    histograms(axes, {"Yes": 100 * yes_gc, "No": 100 * no_gc}, "GC content (%)")
    axes.set_title(f"Mean GC: Yes {yes_gc.mean():.0%}, No {no_gc.mean():.0%}")


def _matches(genes: pd.DataFrame) -> Table:
    rows = [
        [
            way,
            *(f"{count:,}" for count in (len(group), (group["set"] == YES).sum(), (group["set"] == NO).sum())),
            examples(group.gene if way == "not listed" else group.entry, 4),
        ]
        for way, group in sorted(genes.groupby("matched_by"), key=lambda item: item[0] in (UNMATCHED, AMBIGUOUS))
    ]
    counts = [Column(title, 0.7, True) for title in ("Entries", "In Yes", "In No")]
    return Table([Column("Matched by", 1.1), *counts, Column("Examples")], rows)


def _methods(result: PromotersResult) -> Methods:
    options = result.options
    direction = {"up": "above ", "down": "below -", "both": "beyond \N{PLUS-MINUS SIGN}"}[options.direction]
    no_rule = "given as a list" if result.no_listed else "those tested and unchanged"
    rule = (
        f"Yes genes had an adjusted p-value below {options.max_padj:g} and a log2 fold change {direction}"
        f"{options.min_log2_fold_change:g}. No genes were {no_rule}. "
    )
    span = f"Promoters span -{options.upstream} to +{options.downstream} around each gene's most upstream start."
    promoters = span if len(result.no_regions) else "Promoters were taken from the given FASTA file."
    sizes = f"The sets hold {len(result.yes):,} Yes and {len(result.no):,} No genes, one promoter each ({{Koschmann}})."
    unused = ["seed", *([] if result.from_table else ["direction", "max_padj", "min_log2_fold_change"])]
    unused += [] if len(result.no_regions) else ["upstream", "downstream", "genome"]
    return Methods(f"{rule if result.from_table else ''}{promoters} {sizes}", unused=unused)


def _volcano(genes: pd.DataFrame, axes: Axes) -> None:
    is_no = genes["set"] == NO
    for rows, colour, label in (
        (~is_no & (genes.change == ""), LIGHT, "In no set"),
        (is_no, GREY, "Unchanged (No)"),
        (genes.change == UP, RED, "Up"),
        (genes.change == DOWN, BLUE, "Down"),
    ):
        tested = genes[rows & genes.padj.notna()]
        label += " (Yes)" if (tested["set"] == YES).any() else ""
        points = np.column_stack([tested.log2_fold_change, -np.log10(np.maximum(tested.padj, 1e-300))])
        visible = np.unique(points.round(1), axis=0, return_index=True)[1]  # the others would be drawn over
        axes.plot(*points[visible].T, "o", color=colour, markersize=2.2, markeredgewidth=0, label=label)
    axes.set(xlabel="log2 fold change", ylabel="-log10 adjusted p", title="The genes of the table")
