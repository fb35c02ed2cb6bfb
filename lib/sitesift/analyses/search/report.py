"""The report of Site search."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from sitesift.analyses.search.analysis import SearchResult
from sitesift.analyses.search.tiles import TILE_BASES
from sitesift.core.wording import counted, shortened
from sitesift.report import frame
from sitesift.report.document import Cell, Column, Document
from sitesift.report.style import GREY, LIGHT, PALETTE
from sitesift.scan.models import MODEL_NAMES

MOTIFS_LISTED = 15


def draw(result: SearchResult) -> Document:
    document = frame.begin("Site search", result)
    if result.top:
        [axes] = document.axes(0.3 + 0.17 * len(result.top), left=1.75, below=0.85)
        _site_map(axes, result)
        document.caption(
            f"The sequences with the most sites; long ones count in stretches of {TILE_BASES // 1000} kb. Sites on the "
            "plus strand are above the line, and those on the minus strand below it."
        )
    counts = result.counts.head(MOTIFS_LISTED)
    if len(counts):
        document.heading("Motifs with the most sites" if len(result.counts) > len(counts) else "Sites by motif")
    rows: list[list[Cell]] = [
        [
            *(f"{row.name}\n{row.motif_id}", motif, MODEL_NAMES[row.model]),
            *(f"{row.cutoff:g}", f"{row.sites:,}", f"{row.sites_per_kb:.3g}"),
        ]
        for row, motif in zip(counts.itertuples(), result.motifs, strict=False)
    ]
    columns = [Column("Motif", 1.5), Column("Logo", 2.3), Column("Model", 0.7)]
    document.table([*columns, *(Column(title, 0.79, True) for title in ("Cut-off", "Sites", "Per kb"))], rows, 0.34)
    scoring = {
        "log_odds": "Log-odds scores are in bits, and a p-value is the exact chance that a random word of "
        f"{result.options.background_gc:.0%} GC scores as high on one strand; it is not corrected for the words tried.",
        "match": "MATCH is described by {Kel}.",
    }
    frame.end(
        document,
        result,
        f"Both strands of {result.bases:,} bases were searched for {counted(len(result.counts), 'motif')} "
        f"({frame.library_name(result.motifs)}), {result.rule}. No cap dropped any site. "
        + " ".join(scoring[model] for model in result.counts.model.unique()),
    )
    return document


def _site_map(axes: Axes, result: SearchResult) -> None:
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
    below = -0.42 / axes.bbox.height * axes.figure.dpi
    axes.legend(loc="upper center", bbox_to_anchor=(0.35, below), ncols=4, borderaxespad=0, handlelength=1)
