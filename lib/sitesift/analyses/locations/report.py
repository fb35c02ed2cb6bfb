"""The report of Locations of best sites."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes

from sitesift.analyses.locations.analysis import (
    DIRECT_SHARE,
    DIRECT_WIDTH,
    DISTANCE_HALF_WIDTH,
    MOSTLY_BOUND,
    LocationsResult,
)
from sitesift.core.motif import Motif
from sitesift.core.wording import listed, probability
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
from sitesift.report.style import GREY, LIGHT, MODEL_COLOURS, fixed
from sitesift.scan.models import MODEL_NAMES
from sitesift.stats.density import density

MOTIFS_LISTED, MOTIFS_DRAWN = 12, 4


def blocks(result: LocationsResult) -> list[Block]:
    explanation = Caption(
        "Direct binding gives a sharp peak at distance 0, often with the highest scores. A tethered factor's own "
        "motif lies flat, along the dashed line, and a co-factor's gives a low or broad hump. We call binding direct "
        f"if the test is significant and {MOSTLY_BOUND:.0%} of the regions have a site beyond chance, or "
        f"{DIRECT_SHARE:.0%} with half of those within a window of {DIRECT_WIDTH} bp."
    )
    report: list[Block] = [Title("Locations of best sites")]
    for number, motif in enumerate(result.motifs.motifs[:MOTIFS_DRAWN], 1):
        report.append(_summary(result, [motif]))
        report.append(Plot(f"locations-{number}", partial(_plots, result, motif), panels=3))
        if number == 1:
            report.append(explanation)
    if len(result.motifs) > MOTIFS_DRAWN:
        report.append(Heading("The next matrices"))
        report.append(_summary(result, list(result.motifs.motifs[MOTIFS_DRAWN:MOTIFS_LISTED])))
    columns = {"motif_id": "Matrix", "model": "Model", "binding": "Binding", "q_value": "q-value"}
    listing = Listing("All matrices", result.centrality, columns, file="centrality.tsv", motifs=result.motifs)
    return [*report, listing, _methods(result)]


def _methods(result: LocationsResult) -> Methods:
    return Methods(
        "The best site of each matrix was found on both strands of "
        f"{result.centrality.n_regions.iloc[0]:,} regions under the "
        f"{listed(MODEL_NAMES[model] for model in result.options.model)} models, with ties broken at random, and "
        "their positions were smoothed with an Epanechnikov kernel ({Kondrakhin}). Central enrichment was tested by "
        "comparing the motif's affinity in a window at the summit with that in windows of its flanks, in a logistic "
        "score test that allows for base composition.",
        library=result.motifs,
    )


def _summary(result: LocationsResult, motifs: list[Motif]) -> Table:
    rows: list[list[Cell]] = []
    for motif in motifs:
        own = result.centrality[result.centrality.motif_id == motif.id]
        width = (
            own.half_excess_width.median()
            if own.binding.iloc[0] != "not central" and own.half_excess_width.count()
            else None
        )
        figures = [f"{own.excess_share.median():.0%}", "NA" if width is None else f"{fixed(width, 0)} bp"]
        rows.append(
            [f"{motif.name}\n{motif.id}", motif, own.binding.iloc[0], *figures, probability(own.q_value.iloc[0])]
        )
    columns = [Column("Matrix", 1.2), Column("Logo", 2.2), Column("Binding", 0.97)]
    figures = ["Sites beyond\nchance", "Half of\nthem in", "q-value"]
    return Table([*columns, *map(Column, figures, (1.0, 0.75, 0.75), [True] * 3)], rows)


def _plots(result: LocationsResult, motif: Motif, distance: Axes, position: Axes, score: Axes) -> None:
    curves, sites = result.density[result.density.motif_id == motif.id], result.sites[result.sites.motif_id == motif.id]
    for (curve, model), points in curves.groupby(["curve", "model"], sort=False):
        values = points.value
        if curve == "mean_score":  # models have different scales
            scores = sites.score[sites.model == model]
            values = (values - scores.mean()) / (scores.std(ddof=0) or 1)
        axes = {"distance": distance, "relative_position": position, "mean_score": score}[curve]
        axes.plot(points.x, values, color=MODEL_COLOURS[model], label=MODEL_NAMES[model])
    reach = max(sites.distance.abs().quantile(0.99), 1)
    edges = np.linspace(-reach, reach, 22)
    heights = np.histogram(sites.distance, edges)[0] / len(sites) / (edges[1] - edges[0])
    distance.stairs(heights, edges, fill=True, color="#e4e4e4", zorder=0, label="unsmoothed")
    points = curves.x[curves.curve == "distance"].sort_values().to_numpy()
    even = density(np.linspace(-reach, reach, 200), DISTANCE_HALF_WIDTH, points)
    distance.plot(points, even, color=GREY, linestyle="--", linewidth=0.8, label="even spread")
    for axes in (distance, score):
        axes.axvline(0, color=LIGHT, linewidth=0.6, zorder=0)
        axes.set_xlabel("Distance from the summit (bp)")
    distance.set(ylabel="Density of best sites", ylim=0)
    score.set(ylabel="Mean best score (z)", xlim=(-reach, reach))
    position.set(xlabel="Position in the region (%)", ylabel="Density of best sites", ylim=0)
