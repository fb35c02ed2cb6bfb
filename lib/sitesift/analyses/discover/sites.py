"""The sites of the motifs that were found, in all the Yes sequences."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from sitesift.core.motif import Motif
from sitesift.core.sequences import SequenceSet, reverse_complement
from sitesift.regions.places import SAME_PLACE
from sitesift.regions.repeats import Copies, tandem_repeats
from sitesift.scan.engine import Bundle, Target
from sitesift.scan.models import site_model

SITE_COLUMNS = ["chrom", "start", "end", "motif_id", "score", "strand", "sequence", "distance", "in_repeat"]
FLANK = 30


def site_table(sequences: SequenceSet, motifs: Sequence[Motif], cutoffs: np.ndarray) -> pd.DataFrame:
    """Each motif's sites from its log-odds cut-off on, by place. `distance` is from the summit to a site's centre.

    Besides SITE_COLUMNS there is `flanks`: the letters on both sides of each site, along its own strand.
    """
    if not motifs:
        return pd.DataFrame(columns=SITE_COLUMNS)
    target = Target.of(sequences)
    identity = Copies.of(sequences).identity
    in_repeat = tandem_repeats(sequences) | ((identity > 0) & (identity < SAME_PLACE))
    tables = []
    for motif, cutoff in zip(motifs, cutoffs, strict=True):
        bundle = Bundle.of([site_model(motif, "log_odds")], np.array([0]), np.array([cutoff]))
        batches = [(hits.places.copy(), hits.scores.copy()) for hits in bundle.hits(target)]
        places, scores = (np.concatenate(arrays) for arrays in zip(*batches, strict=True))
        sequence, offset = places[:, 0], places[:, 1]
        centre = offset + motif.width // 2
        start = sequences.origins[sequence] + offset
        columns = {
            "chrom": sequences.chroms[sequence],
            "start": start,
            "end": start + motif.width,
            "motif_id": motif.id,
            "score": scores.max(axis=1).round(2),
            "strand": np.where(scores[:, 1] > scores[:, 0], "-", "+"),
            "sequence": sequences.names[sequence],
            "distance": centre - sequences.summits[sequence],
            "in_repeat": in_repeat[sequences.starts[sequence] + centre],
        }
        kept = _best_of_overlapping(sequences.starts[sequence] + offset, scores.max(axis=1), motif.width)
        flanks = _flanks(sequences, sequence[kept], offset[kept], columns["strand"][kept] == "-", motif.width)
        tables.append(
            pd.DataFrame(columns)[kept].assign(flanks=list(flanks)).drop_duplicates(["chrom", "start", "score"])
        )
    return pd.concat(tables).sort_values(["chrom", "start"], kind="stable", ignore_index=True)


def _flanks(sequences: SequenceSet, rows: np.ndarray, offsets: np.ndarray, minus: np.ndarray, width: int) -> np.ndarray:
    """[site, position], with N beyond a sequence's ends."""
    around = sequences.cut(rows, offsets - FLANK, width + 2 * FLANK).rows(width + 2 * FLANK)
    flanks = np.hstack([around[:, :FLANK], around[:, -FLANK:]])
    return np.where(minus[:, None], reverse_complement(flanks), flanks)


def _best_of_overlapping(starts: np.ndarray, scores: np.ndarray, width: int) -> np.ndarray:
    """A mask of the sites, in ascending order, that share at most half their letters with any better one.

    >>> _best_of_overlapping(np.array([0, 2, 4, 30]), np.array([5, 7, 7, 1]), 10).tolist()
    [False, True, False, True]
    """
    kept = np.ones(len(starts), bool)
    for step in range(1, (width + 1) // 2):
        overlap = 2 * (starts[step:] - starts[:-step]) < width
        later_is_better = scores[step:] > scores[:-step]
        kept[:-step] &= ~(overlap & later_is_better)
        kept[step:] &= ~(overlap & ~later_is_better)
    return kept


def bed(sites: pd.DataFrame, motifs: Sequence[Motif]) -> pd.DataFrame:
    """BED6, whose score runs from 0 for a motif's worst word to 1000 for its best."""
    models = {motif.id: site_model(motif, "log_odds") for motif in motifs}
    lowest = sites.motif_id.map({id: model.lowest for id, model in models.items()})
    highest = sites.motif_id.map({id: model.highest for id, model in models.items()})
    names = sites.motif_id.map({motif.id: motif.bed_name for motif in motifs})
    scores = (1000 * (sites.score - lowest) / (highest - lowest)).astype(float).round().astype(int)
    return sites[["chrom", "start", "end"]].assign(name=names, score=scores, strand=sites.strand)
