"""The sequences that carry the sites of each factor."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from sitesift.analyses.enrich.factors import genes_behind
from sitesift.core.genes import Expression
from sitesift.core.profile import Profile
from sitesift.core.sequences import SequenceSet
from sitesift.genes.nearest import GeneStarts
from sitesift.scan.engine import TOLERANCE, Hits, Target, scan
from sitesift.scan.models import site_model


def target_table(
    factors: pd.DataFrame,
    profile: Profile,
    yes: SequenceSet,
    genes: Expression | None,
    threads: int,
    starts: GeneStarts | None = None,
) -> pd.DataFrame:
    """For each factor, the Yes sequences with a site of its motif at the profile's cut-off, best site first.

    With `starts`, a target is the gene nearest to the sequence's summit.
    """
    wanted = set(factors.motif_id)
    entries = [entry for entry in profile.entries if entry.motif.id in wanted]
    models = [site_model(entry.motif, entry.model) for entry in entries]
    cutoffs = np.array([entry.cutoff for entry in entries])
    by_name = np.argsort(np.argsort(yes.names, kind="stable"))
    found: dict[str, tuple[np.ndarray, ...]] = {}

    def collect(indices: np.ndarray, batches: Iterator[Hits]) -> None:
        sites, tops = np.zeros((len(indices), len(yes)), np.int32), np.full((len(indices), len(yes)), -np.inf)
        for hits in batches:
            cells = hits.places[:, 2], hits.places[:, 0]
            strands = (hits.scores >= cutoffs[indices][cells[0], None] - TOLERANCE).sum(axis=1, dtype=np.int32)
            np.add.at(sites, cells, strands if entries[0].each_strand else np.minimum(strands, 1))
            np.maximum.at(tops, cells, np.maximum(*hits.scores.T).round(7))
        for index, counts, scores in zip(indices, sites, tops, strict=True):
            rows = np.flatnonzero(counts)
            rows = rows[np.lexsort((by_name[rows], -scores[rows]))]
            found[entries[index].motif.id] = rows, counts[rows], scores[rows]

    if entries:
        scan(Target.of(yes), models, cutoffs, collect, threads, "Finding targets")
    parts = [found[id] for id in factors.motif_id] or [(by_name[:0], by_name[:0], cutoffs[:0])]
    rows, sites, scores = map(np.concatenate, zip(*parts, strict=True))
    factor = np.repeat(np.arange(len(parts)), [len(part[0]) for part in parts])
    places = {}
    if starts:
        nearest = starts.nearest(yes.chroms, yes.origins + yes.summits)
        places = {"region": pd.Categorical(yes.names)[rows], "distance": nearest.distance.array[rows]}
        yes = replace(yes, names=np.where(nearest.gene == "", yes.names, nearest.gene), columns=nearest)
    own = genes_behind(yes, genes)
    return pd.DataFrame(
        {
            "factor": pd.Categorical(factors.gene)[factor],
            "motif_id": pd.Categorical(factors.motif_id)[factor],
            "target": pd.Categorical(yes.names)[rows],
            "symbol": pd.Categorical(own.symbol)[rows],
            "sites": sites,
            "best_score": scores,
            "log2_fold_change": own.log2_fold_change.to_numpy()[rows],
            **places,
        }
    )
