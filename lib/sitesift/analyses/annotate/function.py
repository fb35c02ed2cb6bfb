"""Whether the factor activates or represses: do its peaks gather at the starts of the up genes, or of the down genes?

Potentials alone are high wherever peaks are dense, and for genes with many starts. So a gene's evidence is its
potential less what the same number of peaks would give if they lay anywhere in its domain.
"""

from typing import Literal

import numpy as np
import pandas as pd

from sitesift.analyses.annotate.potential import Domains
from sitesift.analyses.annotate.responses import DOWN, UNCHANGED, UP
from sitesift.genes.nearest import GeneStarts, points
from sitesift.stats.adjusted import Design
from sitesift.stats.multiple import holm
from sitesift.stats.ranking import upper_tail

ALPHA = 0.05
FEWEST_GENES = 5  # on each side of a test
SURROUNDINGS = 5  # times the reach

Function = Literal["activates", "represses", "both", "no evidence", "not tested"]


def function_of(tests: pd.DataFrame | None, factor_lost: bool) -> Function:
    if tests is None or tests.z.isna().all():
        return "not tested"
    directions = set(tests.direction[tests.adjusted_p <= ALPHA])
    if len(directions) != 1:
        return "both" if directions else "no evidence"
    return "activates" if directions == {DOWN if factor_lost else UP} else "represses"


def direction_tests(genes: pd.DataFrame, summits: pd.DataFrame, starts: GeneStarts, domains: Domains) -> pd.DataFrame:
    """A row for the up genes and one for the down genes, each against the unchanged genes.

    `genes` has the annotation's rows, with the columns of `Domains.genes`, bound, on_peak_chromosome, and those of
    `Responses`.
    """
    known = starts.annotation.table
    places = points(known.chrom, known.tss)
    excess = (genes.potential - genes.peaks * domains.mean_weights()) / np.sqrt(np.maximum(genes.peaks, 1))
    covariates = _covariates(genes, places, summits, starts, domains.reach)
    responses = genes.response.where(genes.on_peak_chromosome, "")
    unchanged = (responses == UNCHANGED).to_numpy()

    rows = []
    for direction in (UP, DOWN):
        regulated = (responses == direction).to_numpy()
        tested = _one_per_neighbourhood(places, regulated, genes.padj.to_numpy(), domains.reach // 2)
        z = np.nan
        if min(tested.sum(), unchanged.sum()) >= FEWEST_GENES:
            used = tested | unchanged
            z = Design.adjusted(tested[used], covariates[used]).test(excess.to_numpy()[None, used]).z.item()
        rows.append(
            {
                "direction": direction,
                "genes": int(regulated.sum()),
                "tested": int(tested.sum()),
                "unchanged": int(unchanged.sum()),
                "bound_share": genes.bound[regulated].mean(),
                "unchanged_bound_share": genes.bound[unchanged].mean(),
                "z": z,
            }
        )
    tests = pd.DataFrame(rows)
    p_values = upper_tail(tests.z.to_numpy())
    adjusted = np.full(len(tests), np.nan)
    is_tested = tests.z.notna().to_numpy()
    adjusted[is_tested] = holm(p_values[is_tested])
    return tests.assign(p_value=np.where(is_tested, p_values, np.nan), adjusted_p=adjusted)


def _covariates(
    genes: pd.DataFrame, places: pd.DataFrame, summits: pd.DataFrame, starts: GeneStarts, reach: int
) -> np.ndarray:
    """What goes with both being called regulated and having peaks, the most important first."""
    transcripts = starts.annotation.transcripts
    assert transcripts is not None
    longest = (transcripts.end - transcripts.start).groupby(transcripts.gene).max()
    length = np.log(longest.loc[starts.annotation.table.gene].to_numpy())
    level = genes.mean_expression.rank(pct=True).fillna(0.5).to_numpy() - 0.5
    neighbours = np.log(_count_near(places, places, reach))
    around = np.log1p(_count_near(places, summits, SURROUNDINGS * reach) - _count_near(places, summits, reach))
    start_counts = np.log(np.bincount(starts.table.row))
    return np.column_stack([level, length, neighbours, around, level**2, start_counts, level**3, length**2])


def _count_near(places: pd.DataFrame, others: pd.DataFrame, distance: int) -> np.ndarray:
    """How many of the `others` lie this near each place. An overlap would list the pairs, which are millions."""
    counts = np.zeros(len(places), int)
    others_by_chrom = others.groupby("chrom").indices
    for chrom, rows in places.groupby("chrom").indices.items():
        positions = np.sort(others.start.to_numpy()[others_by_chrom.get(chrom, [])])
        own = places.start.to_numpy()[rows]
        counts[rows] = np.searchsorted(positions, own + distance, "right") - np.searchsorted(positions, own - distance)
    return counts


def _one_per_neighbourhood(places: pd.DataFrame, chosen: np.ndarray, padj: np.ndarray, distance: int) -> np.ndarray:
    """Neighbours share their peaks, and often their response, so only the most significant of them is evidence."""
    kept = np.zeros(len(places), bool)
    for rows in places[chosen].groupby("chrom").groups.values():
        rows = rows.to_numpy()
        positions = places.start.to_numpy()[rows]
        free = np.ones(len(rows), bool)
        for index in np.argsort(padj[rows], kind="stable"):
            if free[index]:
                kept[rows[index]] = True
                free &= np.abs(positions - positions[index]) > distance
    return kept
