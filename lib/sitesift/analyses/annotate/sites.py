"""Each peak's best site of any of the motifs."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sitesift.analyses.annotate.options import AnnotateOptions
from sitesift.core.motif import MotifLibrary
from sitesift.core.regions import Genome, Regions
from sitesift.core.sequences import decode
from sitesift.regions.windows import fetch
from sitesift.scan.best import good_sites
from sitesift.scan.models import site_model
from sitesift.scan.pvalues import ScoreDistribution

MOTIFS_AT_ONCE = 32


@dataclass(frozen=True)
class PeakSites:
    table: pd.DataFrame  # the summits that have a site, under their own index
    searched: int  # summits that are in the genome
    notices: tuple[str, ...]


def peak_sites(summits: Regions, motifs: MotifLibrary, genome: Genome | None, options: AnnotateOptions) -> PeakSites:
    """Of several motifs' sites, that with the least p-value wins, and on a tie that of the first motif."""
    table = summits.table
    starts = table.summit - options.width // 2
    windows = table.assign(start=starts, end=starts + options.width, place=table.index)
    [sequences] = fetch(genome, [replace(summits, table=windows, notices=())])

    p_values = np.full(len(sequences), np.inf)
    winners = np.full(len(sequences), -1)
    offsets = np.zeros(len(sequences), int)
    minus = np.zeros(len(sequences), bool)
    for first in range(0, len(motifs), MOTIFS_AT_ONCE):
        batch = motifs.motifs[first : first + MOTIFS_AT_ONCE]
        sites = good_sites(sequences, batch, options.p_value, options.threads, options.seed)
        for index, (motif, found) in enumerate(zip(batch, sites.found, strict=True)):
            own = ScoreDistribution.of(site_model(motif, "log_odds")).p_values(sites.scores[index, found])
            is_better = own < p_values[found]
            rows = np.flatnonzero(found)[is_better]
            p_values[rows] = own[is_better]
            winners[rows] = first + index
            offsets[rows] = sites.offsets[index, rows]
            minus[rows] = sites.minus[index, rows]

    rows = np.flatnonzero(winners >= 0)
    widths = np.array([motif.width for motif in motifs])[winners[rows]]
    words = np.full(len(rows), "", object)
    for width in np.unique(widths):
        own = rows[widths == width]
        words[widths == width] = [decode(word) for word in sequences.words(own, offsets[own], minus[own], width)]
    site_starts = sequences.origins[rows] + offsets[rows]
    columns = {
        "motif_id": np.array([motif.id for motif in motifs], object)[winners[rows]],
        "site_start": pd.array(site_starts, "Int64"),
        "site_end": pd.array(site_starts + widths, "Int64"),
        "site_strand": np.where(minus[rows], "-", "+"),
        "site_p_value": p_values[rows],
        "word": words,
    }
    found_sites = pd.DataFrame(columns, index=sequences.columns.place.to_numpy()[rows])
    return PeakSites(found_sites, len(sequences), (*sequences.notices, *motifs.notices))
