"""The report of Locations of best sites."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes

from sitesift.analyses.locations.analysis import LocationsResult
from sitesift.analyses.locations.binding import (
    DIRECT_SHARE,
    MOSTLY_BOUND,
    NEAR_REACH,
    SITE_P,
    SPIKE_REACH,
    WIDE_REACH,
    Verdict,
    direct_width,
)
from sitesift.analyses.locations.published import DISTANCE_HALF_WIDTH
from sitesift.core.wording import listed, probability, shortened
from sitesift.report.blocks import Back, Block, Caption, Cell, Column, Heading, Listing, Methods, Plot, Table, Title
from sitesift.report.style import GREY, LIGHT, MODEL_COLOURS, PALETTE
from sitesift.scan.models import MODEL_NAMES

MOTIFS_LISTED, MOTIFS_DRAWN = 12, 4
# Bins are narrow at the summit, where a spike can be, and wider where sites are few.
BIN_EDGES = (0, 7, 15, 25, 40, 60, 80, 110, 150, 200)


def blocks(result: LocationsResult) -> list[Block]:
    columns = {"name": "Factor", "motif_id": "Matrix", "binding": "Binding", "excess_share": "Share beyond chance"}
    columns |= {"half_excess_width": "Half of them in (bp)", "z": "z", "q_value": "q-value"}
    by_motif = result.centrality.drop_duplicates("motif_id")
    return [
        Title("Locations of best sites"),
        Plot("positions", partial(_positions, result), height=2.1),
        Caption(
            "Each region counts with its best site, if it has one. The sites of a factor that binds the DNA itself "
            "fall off steeply from the summit. A co-factor's give a low or broad hump, and those of a motif without a "
            "role lie along the dashed line."
        ),
        _summary(result.verdicts[:MOTIFS_LISTED]),
        Caption(
            f"Binding is called direct if the test is significant and sites spike within {SPIKE_REACH} bp of the "
            f"summit, or {DIRECT_SHARE:.0%} of the regions have a site beyond chance with half of those in "
            f"{direct_width(result.reach):.0f} bp, or {MOSTLY_BOUND:.0%} have one. A motif is not independent if its "
            "sites lie within those of a stronger motif, or in a repeat."
        ),
        Listing("All matrices", by_motif, columns, file="centrality.tsv", motifs=result.motifs),
        Back(
            [
                Heading(f"The published curves of {result.motifs[0].label}, by site model"),
                Plot("published-curves", partial(_published_curves, result), panels=3, height=1.3),
                Caption(f"Every region's best site counts, however poor, smoothed over {2 * DISTANCE_HALF_WIDTH} bp."),
            ]
        ),
        _methods(result),
    ]


def _summary(verdicts: list[Verdict]) -> Table:
    rows: list[list[Cell]] = []
    for verdict in verdicts:
        has_excess = np.isfinite(verdict.half_excess_width)
        share = f"{verdict.excess_share:.0%}" if has_excess else "-"
        width = f"{max(verdict.half_excess_width, 1):.0f} bp" if has_excess else "-"
        binding: str = verdict.binding
        if binding == "direct" and verdict.spike:
            binding += "\n(with a spike)"
        elif binding == "weakly central" and verdict.excess_share >= DIRECT_SHARE:
            binding += "\n(a broad hump)"
        name = f"{verdict.motif.name}\n{verdict.motif.id}"
        rows.append([name, verdict.motif, binding, share, width, probability(verdict.q_value)])
    columns = [Column("Matrix", 1.2), Column("Logo"), Column("Binding", 1.1)]
    columns += [Column("Regions with\na central site", 0.95, right=True), Column("Half of\nthem in", 0.65, right=True)]
    return Table([*columns, Column("q-value", 0.7, right=True)], rows)


def _positions(result: LocationsResult, axes: Axes) -> None:
    reach = min(result.reach, WIDE_REACH)
    edges = np.array([*(edge for edge in BIN_EDGES if edge < 0.85 * reach), reach])
    middles = (edges[:-1] + edges[1:]) / 2
    axes.axhline(1, color=GREY, linestyle="--", linewidth=0.8)
    for place, (verdict, colour) in enumerate(zip(_drawn(result.verdicts), PALETTE, strict=False)):
        label = shortened(verdict.motif.label, 30)
        heights = verdict.spread.enrichment(edges)
        line = 1.0 if place else 1.8
        axes.plot(middles, heights, "o-", label=label, color=colour, linewidth=line, markersize=2.5, zorder=9 - place)
    axes.set(xlabel="Distance from the summit, on either side (bp)", xlim=(0, reach))
    axes.set(ylabel="Site density (1 = an even spread)", ylim=0)


def _drawn(verdicts: list[Verdict]) -> list[Verdict]:
    """Each factor's best matrix comes before any factor's second."""
    names = [verdict.motif.name.upper() for verdict in verdicts]
    order = sorted(range(len(names)), key=lambda place: names.index(names[place]) != place)
    return [verdicts[place] for place in order[:MOTIFS_DRAWN]]


def _published_curves(result: LocationsResult, distance: Axes, position: Axes, score: Axes) -> None:
    motif_id = result.motifs[0].id
    curves = result.density[result.density.motif_id == motif_id]
    sites = result.sites[result.sites.motif_id == motif_id]
    panels = {"distance": distance, "relative_position": position, "mean_score": score}
    for (curve, model), points in curves.groupby(["curve", "model"], sort=False):
        values = points.value
        if curve == "mean_score":  # models have different scales
            scores = sites.score[sites.model == model]
            values = (values - scores.mean()) / (scores.std(ddof=0) or 1)
        panels[curve].plot(points.x, values, color=MODEL_COLOURS[model], label=MODEL_NAMES[model])
    for axes in (distance, score):
        axes.axvline(0, color=LIGHT, linewidth=0.6, zorder=0)
        axes.set_xlabel("Distance from the summit (bp)")
    reach = max(sites.distance.abs().quantile(0.99), 1)
    distance.set(ylabel="Density of best sites", ylim=0)
    position.set(xlabel="Position in the region (%)", ylabel="Density of best sites", ylim=0)
    score.set(ylabel="Mean best score (z)", xlim=(-reach, reach))


def _methods(result: LocationsResult) -> Methods:
    reaches = dict.fromkeys(str(min(reach, result.reach)) for reach in (NEAR_REACH, WIDE_REACH))
    return Methods(
        f"Central enrichment was tested on the DNA within {result.reach} bp of the summits, by comparing each motif's "
        "affinity at the summit with that in the flanks, in a logistic score test that allows for base composition. "
        f"Shares and widths are those of each region's best log-odds site (p <= {SITE_P:g}) within {listed(reaches)} "
        f"bp of the summit. The best site in each of {result.centrality.n_regions.iloc[0]:,} windows was also found "
        f"under the {listed(MODEL_NAMES[model] for model in result.options.model)} models, with ties broken at "
        "random, and their positions were smoothed with an Epanechnikov kernel ({Kondrakhin}).",
        library=result.motifs,
        window=result.window,
        unused=[] if result.options.uses_ips else ["ips_window"],
    )
