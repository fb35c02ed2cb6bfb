"""The report of Site search."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from sitesift.analyses.search.analysis import SearchResult
from sitesift.analyses.search.tiles import TILE_BASES
from sitesift.core.wording import counted, shortened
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
from sitesift.report.style import GREY, LIGHT, PALETTE
from sitesift.scan.models import MODEL_NAMES

MOTIFS_LISTED = 15


def blocks(result: SearchResult) -> list[Block]:
    report: list[Block] = [Title("Site search")]
    if result.top:
        report += [
            Plot("site-map", partial(_site_map, result), height=0.3 + 0.17 * len(result.top), left=1.75),
            Caption(
                f"The sequences with the most sites; long ones count in stretches of {TILE_BASES // 1000} kb. Sites "
                "on the plus strand are above the line, and those on the minus strand below it."
            ),
        ]
    if len(result.counts):
        report.append(Heading("Motifs with the most sites" if len(result.counts) > MOTIFS_LISTED else "Sites by motif"))
        report.append(_counts(result))
    columns = {"name": "Motif", "motif_id": "Id", "cutoff": "Cut-off", "sites": "Sites", "sites_per_kb": "Per kb"}
    listing = Listing("All motifs", result.counts, columns, file="motifs.tsv", motifs=result.motifs)
    return [*report, listing, _methods(result)]


def _counts(result: SearchResult) -> Table:
    counts = result.counts.head(MOTIFS_LISTED)
    rows: list[list[Cell]] = [
        [
            *(f"{row.name}\n{row.motif_id}", motif, MODEL_NAMES[row.model]),
            *(f"{row.cutoff:g}", f"{row.sites:,}", f"{row.sites_per_kb:.3g}"),
        ]
        for row, motif in zip(counts.itertuples(), result.motifs, strict=False)
    ]
    columns = [Column("Motif", 1.5), Column("Logo", 2.3), Column("Model", 0.7)]
    return Table([*columns, *(Column(title, 0.79, True) for title in ("Cut-off", "Sites", "Per kb"))], rows)


def _methods(result: SearchResult) -> Methods:
    options = result.options
    models = set(result.counts.model)
    motifs = counted(len(result.counts), "motif")
    sentences = [f"Both strands of {result.bases:,} bases were searched for {motifs}, {result.rule}."]
    unused = ["seed", "table"]
    if "log_odds" in models:
        sentences.append(
            "Log-odds scores are in bits, and a p-value is the exact chance that a random word of "
            f"{options.background_gc:.0%} GC scores as high on one strand; it is not corrected for the words tried."
        )
    else:
        unused.append("background_gc")
    if "match" in models:
        sentences.append("MATCH is described by {Kel}.")
    if not options.core_cutoff:
        unused.append("core_cutoff")
    if not result.window:
        unused += ["width", "whole_peaks"]
    return Methods(" ".join(sentences), library=result.motifs, window=result.window, unused=unused)


def _site_map(result: SearchResult, axes: Axes) -> None:
    lengths = [min(len(tile.letters), TILE_BASES) for tile, _ in result.top]
    axes.hlines(range(len(lengths)), 0, lengths, color=GREY, linewidth=0.5)
    ids, boxes = [], []
    for row, (_, sites) in enumerate(result.top):
        left, edge = sites.offset.to_numpy(), row + np.where(sites.minus, 0.38, -0.38)
        right, line = left + np.maximum(sites.width.to_numpy(), max(lengths) / 400), np.full(len(sites), row)
        boxes.append(np.array([(left, line), (right, line), (right, edge), (left, edge)]).transpose(2, 0, 1))
        ids.append(sites.motif_id.to_numpy(object))
    motif_ids, corners = np.concatenate(ids), np.concatenate(boxes)
    shown, counts = np.unique(motif_ids, return_counts=True)
    coloured = shown[np.argsort(-counts, kind="stable")][: len(PALETTE)]
    labels = {motif.id: shortened(motif.label, 28) for motif in result.motifs}
    layers = [(labels[id], colour, motif_ids == id) for id, colour in zip(coloured, PALETTE, strict=False)]
    for order, (label, colour, rows) in enumerate([*layers, ("other motifs", LIGHT, ~np.isin(motif_ids, coloured))]):
        if rows.any():
            # Boxes that would be drawn over each other are drawn once, which keeps a library's report small.
            step = np.array([max(lengths) / 400, 0.01])
            distinct = np.unique((corners[rows] / step).round(), axis=0) * step
            axes.add_collection(PolyCollection(distinct, facecolor=colour, linewidth=0, label=label, zorder=10 - order))
    names = [
        f"{tile.chrom}:{tile.origin:,}" if tile.origin and tile.region == tile.chrom else tile.region
        for tile, _ in result.top
    ]
    axes.set_yticks(range(len(names)), [shortened(name, 28) for name in names])
    axes.set(xlim=(0, max(lengths)), ylim=(len(names) - 0.3, -0.7), xlabel="Position (bp)")
    axes.spines.left.set_visible(False)
    axes.tick_params(left=False)
