"""The report of Peak finders comparison."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from sitesift.analyses.peak_finders.analysis import PeakFindersResult
from sitesift.analyses.peak_finders.options import SIDES
from sitesift.analyses.peak_finders.sites import NEAR, SITE_P, WINDOW
from sitesift.core.wording import examples, probability, shortened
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
from sitesift.report.plots import density_curve, histograms
from sitesift.report.style import BLUE, GREY, RED

MEASURES = {
    "peaks": ("Peaks", "{:,.0f}"),
    "mean_length": ("Mean length (bp)", "{:,.0f}"),
    "shared": ("Overlap the other's", "{:.0%}"),
    "site_share": ("Top peaks with a site", "{:.0%}"),
    "site_distance": ("Summit to site (bp)", "{:.1f}"),
}
PEAK_TESTS = {"site_share": "Fisher", "site_distance": "Mann-Whitney"}
EXPERIMENTS_LISTED = 40


def blocks(result: PeakFindersResult) -> list[Block]:
    labels = [shortened(label, 20) for label in result.labels]
    labels = labels if labels[0] != labels[1] else list(SIDES)
    measures = [measure for measure in MEASURES if result.experiments[f"first_{measure}"].notna().any()]
    columns = {
        f"{side}_{measure}": f"{MEASURES[measure][0]}, {label}"
        for measure in measures
        for side, label in zip(SIDES, labels, strict=True)
    }
    report: list[Block] = [
        Title("Peak finders comparison"),
        Plot("peaks", partial(_peaks, result, labels), panels=3 if result.verdict else 2, columns=3, height=1.5),
    ]
    if result.verdict:
        report.append(Caption("In the last panel, the higher curve is the better finder."))
    if len(result.experiments) == 1:
        report += [Heading(result.experiments.experiment[0]), _one_experiment(result, measures, labels)]
    else:
        report += [Heading("Means over the experiments"), _means(result, labels)]
        report += [Heading(f"Each experiment: {labels[0]} / {labels[1]}"), _experiments(result, measures)]
    return [
        *report,
        Listing("All experiments", result.experiments, {"experiment": "Experiment", **columns}, file="experiments.tsv"),
        Back(_densities(result, labels) if len(result.experiments) > 2 else []),
        _methods(result),
    ]


def _one_experiment(result: PeakFindersResult, measures: list[str], labels: list[str]) -> Table:
    figures = result.experiments.iloc[0]
    rows = []
    for measure in measures:
        values = [_cell(measure, figures[f"{side}_{measure}"]) for side in SIDES]
        test = f"{probability(figures[f'{measure}_p'])} ({PEAK_TESTS[measure]})" if measure in PEAK_TESTS else ""
        rows.append([MEASURES[measure][0], *values, test])
    finders = [Column(label, 1.5, right=True) for label in labels]
    return Table([Column("Measure"), *finders, Column("p-value" if result.verdict else "", 1.9, right=True)], rows)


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
    sentences = [
        "Peaks were counted and measured before any resizing, and a region with several summits counted once "
        "({Kondrakhin})."
    ]
    if (result.tests.note == "").any():
        sentences.append("The finders were compared across the experiments by paired Wilcoxon signed-rank tests.")
    labels = ["first_label", "second_label"]
    if not result.verdict:
        return Methods(" ".join(sentences), unused=[*labels, "top_peaks", "seed"])
    sentences.append(
        f"In each pair, equally many strongest peaks (up to {result.experiments.top_peaks.max():.0f}) were searched "
        f"for their best log-odds site of {examples((motif.label for motif in result.motifs), 5)}, at p <= {SITE_P:g} "
        f"or as the motif's best word. A peak has a site if that lies within {NEAR} bp of the summit."
    )
    if result.verdict.level == "peaks":
        sentences.append(
            "Within each experiment, the shares with a site were compared by Fisher's exact test, and the distances "
            "by the Mann-Whitney test. A finder was called better only if every experiment showed it."
        )
    sentences.append("Hochberg's rule allowed for the two tests on sites.")
    window = f"{WINDOW} bp around each summit"
    return Methods(" ".join(sentences), library=result.motifs, window=window, unused=labels)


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
        axes.set(xlabel="Summit to site (bp)", ylabel="Top peaks within it", title="Sites")


def _within(axes: Axes, distances: np.ndarray, colour: str) -> None:
    limits = np.arange(WINDOW // 2 + 1)
    axes.plot(limits, np.searchsorted(np.sort(distances), limits, "right") / max(len(distances), 1), color=colour)
    axes.set(xlim=(0, limits[-1]), ylim=(0, 1.01), xticks=limits[::NEAR], yticks=[0, 0.5, 1])


def _densities(result: PeakFindersResult, labels: list[str]) -> list[Block]:
    section: list[Block] = [Heading("Densities over the experiments")]
    published = result.density[result.density.measure.isin(["peaks", "mean_length"])]
    for measure, curves in published.groupby("measure", sort=False):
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
