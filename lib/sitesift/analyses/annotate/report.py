"""The report of Peak targets."""

from functools import partial
from pathlib import PurePath

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from sitesift.analyses.annotate.analysis import NEAR, AnnotateResult
from sitesift.analyses.annotate.locations import LOCATIONS
from sitesift.analyses.annotate.responses import DOWN, UNCHANGED, UP
from sitesift.core.wording import counted, examples, probability
from sitesift.report.blocks import Block, Caption, Cell, Column, Heading, Listing, Methods, Plot, Table, Title
from sitesift.report.style import BLUE, GREY, LIGHT, RED, fixed

GENES_SHOWN = 15
GENES_LISTED = 10_000
DISTANCE_BINS = 50
LEAST_REACH_DRAWN = 20_000  # so that the plot of distances spans a promoter
TITLES = {
    "symbol": "Gene",
    "gene": "Id",
    "potential": "Potential",
    "peaks": "Peaks",
    "peaks_with_site": "With a site",
    "nearest_peak": "Nearest (bp)",
    "log2_fold_change": "log2 change",
    "padj": "Adjusted p",
}


def blocks(result: AnnotateResult) -> list[Block]:
    report: list[Block] = [Title("Peak targets")]
    if result.tests is not None:
        report += _function(result, result.tests)
    report += _genes(result)
    places = "Distances are from the summit to the nearest start of any transcript, and negative upstream of it. "
    places += f"Half of the summits lie within {result.peaks.distance.abs().median():,.0f} bp of one. "
    places += "Chance is the share of the DNA on the peaks' chromosomes."
    if result.motifs and result.site_share is not None:
        places += (
            f" {result.site_share:.0%} of the peaks have a site of {examples(motif.label for motif in result.motifs)} "
            f"within {result.options.width // 2} bp of the summit."
        )
    report += [
        Heading("Where the peaks lie"),
        Plot("locations", partial(_places, result), panels=2, left=0.8),
    ]
    genes = result.genes
    title = "Genes with a peak within reach" if len(genes) <= GENES_LISTED else f"The first {GENES_LISTED:,} genes"
    titles = {column: title for column, title in (TITLES | {"target": "Target"}).items() if column in genes}
    listing = Listing(title, genes.head(GENES_LISTED), titles, file="genes.tsv")
    return [*report, Caption(places), listing, _methods(result)]


def _function(result: AnnotateResult, tests: pd.DataFrame) -> list[Block]:
    rows: list[list[Cell]] = [
        [
            row.direction,
            f"{row.genes:,}",
            *("NA" if np.isnan(share) else f"{share:.0%}" for share in (row.bound_share, row.unchanged_bound_share)),
            fixed(row.z, 1),
            probability(row.adjusted_p),
        ]
        for row in tests.itertuples()
    ]
    reading = "the factor's loss" if result.options.factor_lost else "the factor's gain or activation, not its loss"
    titles = ["Genes", "Bound", f"Bound, of {tests.unchanged.iloc[0]:,}\nunchanged", "z", "Adjusted p"]
    caption = Caption(
        "A curve above the grey one means more genes with a peak that near. The test asks more: that peaks gather at "
        "the starts, beyond what the density of peaks around a gene, its length and its expression level explain. "
        f"The table was taken to show {reading}."
    )
    table = Table([Column("Response"), *(Column(title, right=True) for title in titles)], rows)
    return [Plot("function", partial(_nearness, result), height=1.5), table, caption]


def _nearness(result: AnnotateResult, axes: Axes) -> None:
    genes = result.all_genes[result.all_genes.on_peak_chromosome]
    distances = np.geomspace(max(result.reach / 1000, 10), result.reach, 200)
    for response, colour in ((UP, RED), (DOWN, BLUE), (UNCHANGED, GREY)):
        nearest = np.sort(genes.nearest_peak[genes.response == response].to_numpy(float, na_value=np.inf))
        if len(nearest):
            shares = 100 * np.searchsorted(nearest, distances, "right") / len(nearest)
            axes.plot(distances, shares, color=colour, label=f"{response} ({len(nearest):,})")
    axes.set(
        xscale="log", ylim=0, xlabel="Distance from the gene's start (bp)", ylabel="Genes with a peak\nthis near (%)"
    )
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.minorticks_off()


def _genes(result: AnnotateResult) -> list[Block]:
    targets = result.genes[result.genes.target].head(GENES_SHOWN)
    if targets.empty:
        return []
    formats = {"potential": fixed, "log2_fold_change": fixed, "padj": probability}
    numbers = [column for column in list(TITLES)[2:] if column in targets]
    rows: list[list[Cell]] = [
        [row["symbol"] or row["gene"], *(formats.get(column, "{:,}".format)(row[column]) for column in numbers)]
        for row in targets.to_dict("records")
    ]
    caption = (
        f"A gene is bound if a peak lies within {NEAR * result.reach:,.0f} bp of one of its starts, or if it is the "
        f"nearest gene of a peak within {result.reach:,} bp. Its potential sums the peaks within that reach: 0.61 for "
        "one at the start, and less with distance."
    )
    if result.tests is None:
        caption += " Binding is not regulation: an expression table tells which of these genes respond."
    columns = [Column("Gene", 1.5), *(Column(TITLES[column], right=True) for column in numbers)]
    heading = "The genes with the most binding" if result.tests is None else "The likeliest direct targets"
    return [Heading(heading), Table(columns, rows), Caption(caption)]


def _places(result: AnnotateResult, parts: Axes, distances: Axes) -> None:
    peaks = result.peaks[result.peaks.gene != ""]
    shares = peaks.location.value_counts(normalize=True).reindex(LOCATIONS, fill_value=0)
    shown = [location for location in LOCATIONS if shares[location] or result.chance_locations[location]]
    rows = np.arange(len(shown))
    parts.barh(rows - 0.2, 100 * shares[shown], 0.4, color=BLUE, label="peaks")
    parts.barh(rows + 0.2, 100 * result.chance_locations[shown], 0.4, color=LIGHT, label="by chance")
    parts.set(yticks=rows, yticklabels=shown, xlabel="Summits (%)")
    parts.invert_yaxis()

    edges = np.linspace(-NEAR / 2, NEAR / 2, DISTANCE_BINS + 1) * max(result.reach, LEAST_REACH_DRAWN)
    counts = np.histogram(peaks.distance.to_numpy(int), edges)[0]
    distances.stairs(100 * counts / len(peaks), edges, fill=True, color=BLUE)
    distances.set(
        xlabel="Distance from the nearest start (bp)", ylabel=f"Summits (% per {edges[1] - edges[0]:,.0f} bp)"
    )
    distances.set_ylim(bottom=0)


def _methods(result: AnnotateResult) -> Methods:
    text = (
        f"The summits of {counted(len(result.peaks), 'peak')} were assigned to the nearest transcription start of any "
        f"transcript in {PurePath(result.annotation_source).name}. A gene's regulatory potential is the sum of "
        f"exp(-(0.5 + 4d)) over the summits within {result.reach:,} bp of its starts, with d in units of that reach "
        "(Wang et al. 2013, doi:10.1038/nprot.2013.150)."
    )
    unused = ["reach"]
    if result.tests is None:
        unused += ["max_padj", "min_log2_fold_change", "factor_lost"]
    else:
        text += (
            " Up and down genes were each compared with unchanged genes by their potential in excess of that of evenly "
            "spread peaks, in a one-sided logistic score test that allows for gene length, the density of genes and "
            "peaks, and mean expression where the table has it. Neighbouring regulated genes counted once, and the two "
            "p-values were adjusted by Holm's method."
        )
    if result.motifs is None:
        return Methods(text, unused=[*unused, "width", "p_value", "seed", "genome"])
    text += " Each peak's best site was found on both strands by log-odds score."
    return Methods(text, library=result.motifs, window=f"{result.options.width} bp around each summit", unused=unused)
