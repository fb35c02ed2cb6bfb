"""The report of Peak finders comparison."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from sitesift.analyses.peak_finders.analysis import NEAR, SIDES, WINDOW, PeakFindersResult
from sitesift.analyses.peak_finders.peak_calls import SITE_P
from sitesift.core.wording import examples, probability, shortened
from sitesift.report.blocks import (
    Back,
    Block,
    Column,
    Heading,
    Listing,
    Methods,
    Plot,
    Table,
    Title,
)
from sitesift.report.plots import density_curve, histograms
from sitesift.report.style import BLUE, GREY, RED

MEASURES = {
    "peaks": ("Peaks", "{:,.0f}"),
    "mean_length": ("Mean length (bp)", "{:,.0f}"),
    "shared": ("Overlap the other's", "{:.0%}"),
    "site_share": ("Top peaks with a site", "{:.0%}"),
    "site_distance": ("Summit to site (bp)", "{:.1f}"),
}
EXPERIMENTS_LISTED = 40


def blocks(result: PeakFindersResult) -> list[Block]:
    labels = [shortened(label, 18) for label in (result.options.first_label, result.options.second_label)]
    labels = labels if labels[0] != labels[1] else list(SIDES)
    measures = [measure for measure in MEASURES if result.experiments[f"first_{measure}"].notna().any()]
    columns = {
        f"{side}_{measure}": f"{MEASURES[measure][0]}, {label}"
        for measure in measures
        for side, label in zip(SIDES, labels, strict=True)
    }
    panels = 3 if len(result.site_distances[0]) else 2
    return [
        Title("Peak finders comparison"),
        Plot("peaks", partial(_peaks, result, labels), panels=panels, columns=3, height=1.5),
        Heading("Means over the experiments"),
        _means(result, labels),
        Heading(f"Each experiment: {labels[0]} / {labels[1]}"),
        _experiments(result, measures),
        Listing("All experiments", result.experiments, {"experiment": "Experiment", **columns}, file="experiments.tsv"),
        Back(_densities(result, labels) if len(result.experiments) > 2 else []),
        _methods(result),
    ]


def _means(result: PeakFindersResult, labels: list[str]) -> Table:
    rows = [
        [
            *(MEASURES[row.measure][0], row.group.replace("_", " "), str(row.experiments)),
            *(_cell(row.measure, mean) for mean in (row.first_mean, row.second_mean)),
            row.note or probability(row.p_value),
        ]
        for row in result.tests.itertuples()
    ]
    figures = map(Column, ["Pairs", *labels, "Wilcoxon p"], (0.57, 1.3, 1.3, 1.1), [True] * 4)
    return Table([Column("Measure", 1.45), Column("Experiments", 1.15), *figures], rows)


def _experiments(result: PeakFindersResult, measures: list[str]) -> Table:
    rows = [
        [
            row["experiment"],
            *(" / ".join(_cell(measure, row[f"{side}_{measure}"]) for side in SIDES) for measure in measures),
        ]
        for row in result.experiments.head(EXPERIMENTS_LISTED).to_dict("records")
    ]
    titles = [Column("\n".join(_halves(MEASURES[measure][0])), 1.03, True) for measure in measures]
    return Table([Column("Experiment"), *titles], rows)


def _methods(result: PeakFindersResult) -> Methods:
    methods = (
        "Peak counts and mean lengths, before any resizing, were compared over the experiments by paired Wilcoxon "
        "signed-rank tests ({Kondrakhin}). A region with several summits counted once."
    )
    if result.motifs:
        methods += (
            f" In each pair, equally many strongest peaks (up to {result.options.top_peaks}) were searched for their "
            f"best log-odds site of {examples((motif.label for motif in result.motifs), 5)}, at p <= {SITE_P:g} "
            f"within {WINDOW // 2} bp of the summit. A peak has a site if that lies within {NEAR} bp."
        )
    return Methods(methods, library=result.motifs or None)


def _halves(title: str) -> list[str]:
    words = title.split()
    return [" ".join(part) for part in (words[: (len(words) + 1) // 2], words[(len(words) + 1) // 2 :]) if part]


def _cell(measure: str, value: float) -> str:
    return "NA" if np.isnan(value) else MEASURES[measure][1].format(value)


def _peaks(result: PeakFindersResult, labels: list[str], lengths: Axes, summits: Axes, *sites: Axes) -> None:
    longest = np.quantile(np.concatenate(result.lengths), 0.98)
    clipped = {label: np.minimum(own, longest) for label, own in zip(labels, result.lengths, strict=True)}
    histograms(lengths, clipped, "Peak length (bp)")
    lengths.set(ylabel="Share of peaks", title="Lengths")
    _within(summits, result.summit_distances, GREY)
    summits.set(xlabel="Distance between summits (bp)", ylabel="Shared peaks within it", title="Agreement")
    for axes in sites:
        for distances, colour in zip(result.site_distances, (BLUE, RED), strict=True):
            _within(axes, distances, colour)
        axes.set(xlabel="Summit to site (bp)", ylabel="Top peaks with a site within it", title="Sites")


def _within(axes: Axes, distances: np.ndarray, colour: str) -> None:
    limits = np.arange(WINDOW // 2 + 1)
    axes.plot(limits, np.searchsorted(np.sort(distances), limits, "right") / max(len(distances), 1), color=colour)
    axes.set(xlim=(0, limits[-1]), ylim=(0, 1.01), xticks=limits[::NEAR], yticks=[0, 0.5, 1])


def _densities(result: PeakFindersResult, labels: list[str]) -> list[Block]:
    section: list[Block] = [Heading("Densities over the experiments")]
    for measure, curves in result.density.groupby("measure", sort=False):
        draw = partial(_density_plots, curves, MEASURES[measure][0], labels)
        section.append(Plot(f"density-{measure}", draw, panels=curves.group.nunique(), columns=3, height=1.1))
    return section


def _density_plots(curves: pd.DataFrame, measure: str, labels: list[str], *panels: Axes) -> None:
    for axes, (group, own) in zip(panels, curves.groupby("group", sort=False), strict=True):
        for side, label, colour in zip(SIDES, labels, (BLUE, RED), strict=True):
            curve = own[own.finder == side]
            density_curve(axes, curve.x, curve.density, color=colour, label=label)
        axes.set(title=group.replace("_", " ").capitalize(), xlabel=measure, ylabel="Density", yticks=[])
        axes.locator_params("x", nbins=3)
