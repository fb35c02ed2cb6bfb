"""A revised matrix, counted from the sites that the given one selects."""

import numpy as np

from sitesift.analyses.roc import union
from sitesift.analyses.roc.options import RocOptions
from sitesift.core.motif import Motif
from sitesift.core.sequences import SequenceSet
from sitesift.motifs.sites import motif_from_sites
from sitesift.regions.compared_sites import compared_sites

FEWEST_SITES = 5


def revised_matrix(sequences: SequenceSet, motif: Motif, options: RocOptions) -> Motif | None:
    """The matrix of the best sites that reach their model's threshold at the headline tau, each site once."""
    [sites] = compared_sites(sequences, [motif], options)
    scored = np.flatnonzero(np.isfinite(sites.scores).all(axis=0))
    scores = sites.scores[:, scored].round(7)
    models, columns = np.nonzero(scores >= union.thresholds(scores, options.taus[0]))
    regions = scored[columns]
    offsets = sites.offsets[models, regions]
    minus = sites.minus[models, regions]
    distinct = np.unique(np.stack([regions, offsets]), axis=1, return_index=True)[1]
    if len(distinct) < FEWEST_SITES:
        return None
    words = sequences.words(regions[distinct], offsets[distinct], minus[distinct], motif.width)
    return motif_from_sites(f"{motif.id}_revised", words, motif.name, motif.family)
