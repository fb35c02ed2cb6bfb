"""The report of Peak finders comparison."""

import numpy as np
from matplotlib.axes import Axes

from sitesift.analyses.peak_finders.analysis import NEAR, SIDES, WINDOW, PeakFindersResult
from sitesift.analyses.peak_finders.peak_calls import SITE_P
from sitesift.core.wording import examples, probability, shortened
from sitesift.report import frame
from sitesift.report.document import Column, Document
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


def draw(result: PeakFindersResult) -> Document:
    document, options = frame.begin("Peak finders comparison", result), result.options
    labels = [shortened(label, 18) for label in (options.first_label, options.second_label)]
    labels = labels if labels[0] != labels[1] else list(SIDES)
    _peaks(document, result, labels)
    document.heading("Means over the experiments")
    rows = [
        [
            *(MEASURES[row.measure][0], row.group.replace("_", " "), str(row.experiments)),
            *(_cell(row.measure, mean) for mean in (row.first_mean, row.second_mean)),
            row.note or probability(row.p_value),
        ]
        for row in result.tests.itertuples()
    ]
    figures = map(Column, ["Pairs", *labels, "Wilcoxon p"], (0.57, 1.3, 1.3, 1.1), [True] * 4)
    document.table([Column("Measure", 1.45), Column("Experiments", 1.15), *figures], rows, 0.16)
    if len(result.experiments) > 2:
        _densities(document, result, labels)

    document.heading(f"Each experiment: {labels[0]} / {labels[1]}")
    measures = [measure for measure in MEASURES if result.experiments[f"first_{measure}"].notna().any()]
    rows = [
        [
            row["experiment"],
            *(" / ".join(_cell(measure, row[f"{side}_{measure}"]) for side in SIDES) for measure in measures),
        ]
        for row in result.experiments.head(EXPERIMENTS_LISTED).to_dict("records")
    ]
    titles = [Column("\n".join(_halves(MEASURES[measure][0])), 1.03, True) for measure in measures]
    document.table([Column("Experiment", 6.87 - 1.03 * len(titles)), *titles], rows, 0.16)
    if len(result.experiments) > EXPERIMENTS_LISTED:
        document.caption(f"experiments.tsv has all {len(result.experiments)}.")
    methods = (
        "Peak counts and mean lengths, before any resizing, were compared over the experiments by paired Wilcoxon "
        "signed-rank tests ({Kondrakhin}). A region with several summits counted once."
    )
    if result.motifs:
        methods += (
            f" In each pair, equally many strongest peaks (up to {options.top_peaks}) were searched for their best "
            f"log-odds site of {examples((motif.label for motif in result.motifs), 5)}, from "
            f"{frame.library_name(result.motifs)}, at p <= {SITE_P:g} within {WINDOW // 2} bp of the summit. A peak "
            f"has a site if that lies within {NEAR} bp."
        )
    frame.end(document, result, methods)
    return document


def _halves(title: str) -> list[str]:
    words = title.split()
    return [" ".join(part) for part in (words[: (len(words) + 1) // 2], words[(len(words) + 1) // 2 :]) if part]


def _cell(measure: str, value: float) -> str:
    return "NA" if np.isnan(value) else MEASURES[measure][1].format(value)


def _peaks(document: Document, result: PeakFindersResult, labels: list[str]) -> None:
    lengths, summits, *sites = document.axes(1.5, 3, used=3 if len(result.site_distances[0]) else 2)
    longest = np.quantile(np.concatenate(result.lengths), 0.98)
    clipped = {label: np.minimum(own, longest) for label, own in zip(labels, result.lengths, strict=True)}
    histograms(lengths, clipped, "Peak length (bp)")
    lengths.set(ylabel="Share of peaks", title="Lengths")
    lengths.legend(list(lengths.patches), labels, handlelength=1)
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


def _densities(document: Document, result: PeakFindersResult, labels: list[str]) -> None:
    document.heading("Densities over the experiments", keep=2)
    groups = result.density.group.unique()
    for measure in ("peaks", "mean_length"):
        curves = result.density[result.density.measure == measure]
        for axes, group in zip(document.axes(1.1, 3, used=len(groups)) if len(curves) else (), groups, strict=False):
            for side, colour in zip(SIDES, (BLUE, RED), strict=True):
                curve = curves[(curves.group == group) & (curves.finder == side)]
                density_curve(axes, curve.x, curve.density, color=colour)
            axes.set(
                title=group.replace("_", " ").capitalize(), xlabel=MEASURES[measure][0], ylabel="Density", yticks=[]
            )
            axes.locator_params("x", nbins=3)
            axes.legend(axes.lines, labels, handlelength=1)
