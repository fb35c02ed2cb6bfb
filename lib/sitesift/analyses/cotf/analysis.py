"""Co-TF adjacency: which motifs of a library gather at the summits of ChIP-seq peaks?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from sitesift.analyses.cotf.adjacency import adjacency
from sitesift.analyses.cotf.answer import answer_of
from sitesift.analyses.cotf.evaluation import FamilyRoc, family_roc
from sitesift.analyses.cotf.profiles import DistanceBins, site_density, top_scores
from sitesift.analyses.cotf.spacing import spacings
from sitesift.core import limits
from sitesift.core.genes import GeneList
from sitesift.core.motif import Motif, MotifLibrary
from sitesift.core.options import Options, option
from sitesift.core.regions import Genome, Regions
from sitesift.core.result import Output, Result
from sitesift.core.sequences import SequenceSet
from sitesift.core.work import one_blas_thread
from sitesift.enrichment.centrality import around_summits, central_test, central_window
from sitesift.enrichment.independence import signal_leaders, signals
from sitesift.enrichment.shared_scan import SharedScan
from sitesift.enrichment.testing import AffinityTest
from sitesift.regions.windows import region_sequences, scorable
from sitesift.scan.engine import Hits, scan
from sitesift.stats.ranking import best_first, significance

PEAKS_PER_ROW = 4  # each bin's top n / 4 scores are ordered
MOST_ROWS = 250  # of which evenly spaced ones stand for the rest
SPACING_GROUPS, PROFILED = 15, 200
LEADING_COLUMNS = ["motif_id", "name", "family", "group", "independent", "adjacency_score", "z", "p_value", "q_value"]


@dataclass(frozen=True, kw_only=True)
class CotfOptions(Options):
    reach: int = option(1000, "Bases on each side of the summit, or as far as given sequences go.", 50, 10_000)
    max_q: float = option(0.05, "Motifs with a q-value up to this count as central.", 0, 1)
    rank_by: Literal["adjusted_test", "adjacency_score"] = option(
        "adjusted_test", "Order of the table. The published adjacency score follows GC gradients and has no p-value."
    )
    bin_width: int = option(25, "Adjacency score: bases in each bin of distance.", 5, 1000)
    gamma_shape: float = option(2.0, "Adjacency score: shape of the gamma weights of the bins.", 1, 100)
    gamma_scale: float = option(4.0, "Adjacency score: scale of the gamma weights, in bins.", 0.1, 100)
    second_order_weight: float = option(0.0, "Adjacency score: weight of the second-order term.", 0, 1)


@dataclass(frozen=True, kw_only=True, eq=False)
class CotfResult(Result):
    TOOL = "cotf"

    options: CotfOptions
    cofactors: pd.DataFrame
    spacings: pd.DataFrame
    signals: pd.DataFrame  # the rows of `cofactors` that lead the independent co-factors' groups, strongest first
    bins: pd.DataFrame  # the leading motifs' figures in each bin of distance
    evaluation: FamilyRoc | None
    motifs: MotifLibrary  # in the table's order
    spacing_counts: dict[str, np.ndarray]  # by partner: [side, relative strand, gap]
    regions: int
    window: int  # the central one's width
    reach: int  # as far as the regions were looked at

    def files(self) -> dict[str, Output | None]:
        tables = {"cofactors.tsv": self.cofactors, "spacings.tsv": self.spacings, "bins.tsv": self.bins}
        return {**tables, "known_roc.tsv": self.evaluation.table if self.evaluation else None}


@one_blas_thread
def cotf(
    regions: Regions | SequenceSet,
    motifs: MotifLibrary,
    options: CotfOptions | None = None,
    *,
    genome: Genome | None = None,
    primary: MotifLibrary | None = None,
    known: GeneList | None = None,
    name: str = "dataset",
) -> CotfResult:
    """Rank a library by how its sites gather at the summits (Pan et al. 2017), and find the independent co-factors.

    The primary motif is the most central of `primary`, or else of the library. `known` names co-factors or their
    families, against which the ranking is then judged.
    """
    options = options or CotfOptions()
    reach = options.reach + limits.MOTIF_WIDTH // 2  # so that the outermost words are whole
    [sequences] = region_sequences([regions], genome, 2 * reach)
    sequences = around_summits(scorable(sequences, motifs.narrowest), reach)
    library, primary_ids = _with_primary(motifs, primary)
    test = central_test(sequences)
    scanned, profiles = _scan_library(sequences, test, library, options)

    # Groups, independence and spacings always follow the calibrated test, with the primary motif first.
    by_test = best_first(scanned, "z")
    first = by_test.index[by_test.motif_id.isin(primary_ids)][0]
    by_test = by_test.loc[[first, *by_test.index.drop(first)]]
    tested = [library[index] for index in by_test.index]
    judged = by_test.assign(primary=by_test.index == first)
    judged = judged.join(signals(test, tested, by_test, options.max_q, options.threads, first_is_given=True))
    independent = signal_leaders(judged).query("not primary")
    partners = _partners(judged, independent, library, options.max_q)
    pairs, spacing_counts = spacings(sequences, tested[0], partners, options.seed, options.threads)
    pairs = pairs.merge(judged[["motif_id", "group"]], how="left", on="motif_id")
    pairs["independent"] = pairs.group.isin(independent.group)

    key = "z" if options.rank_by == "adjusted_test" else "adjacency_score"
    table = best_first(judged, key)
    ranked = [library[index] for index in table.index]
    profiled = table.index[(np.arange(len(table)) < PROFILED) | table.primary | table.index.isin(independent.index)]
    bins = [pd.DataFrame({"motif_id": library[index].id, **profiles[index]}) for index in profiled]
    evaluation = family_roc(table, table[key], ranked, known) if known else None
    notices = [*sequences.notices, *motifs.notices, *(evaluation.notices if evaluation else ())]
    if (reached := int(sequences.lengths[0]) // 2) < min(options.reach, 300):
        notices.append(f"The regions reach only {reached} bp from their summits; co-factors show best with 1,000.")
    answer = answer_of(judged, independent, pairs, len(sequences), motifs, options.max_q)
    cofactors = table[[*LEADING_COLUMNS, *table.columns.drop(LEADING_COLUMNS)]].reset_index(drop=True)
    return CotfResult(
        dataset=name,
        answer=answer + (f" Known co-factor families are ranked with AUC {evaluation.auc:.2f}." if evaluation else ""),
        notices=tuple(notices),
        options=options,
        cofactors=cofactors,
        signals=cofactors.loc[table.index.get_indexer(independent.index)],
        spacings=pairs,
        bins=pd.concat(bins, ignore_index=True),
        evaluation=evaluation,
        motifs=replace(motifs, motifs=tuple(ranked)),
        spacing_counts=spacing_counts,
        regions=len(sequences),
        window=central_window(sequences),
        reach=min(reached, options.reach),
    )


def _with_primary(motifs: MotifLibrary, primary: MotifLibrary | None) -> tuple[list[Motif], list[str]]:
    """All motifs by id, and the ids of those that may be the primary one."""
    by_id, ids = {motif.id: motif for motif in motifs}, []
    for motif in primary or motifs:
        theirs = by_id.get(motif.id, motif).frequencies
        differs = theirs.shape != motif.frequencies.shape or np.abs(theirs - motif.frequencies).max() > 1e-5
        own = replace(motif, id=f"{motif.id}_primary") if differs else motif
        ids.append(by_id.setdefault(own.id, own).id)
    return [by_id[id] for id in sorted(by_id)], ids


def _scan_library(
    sequences: SequenceSet, test: AffinityTest, motifs: list[Motif], options: CotfOptions
) -> tuple[pd.DataFrame, dict[int, dict[str, np.ndarray]]]:
    """One scan for both the calibrated test and the adjacency score: a row for each motif, and its figures by bin."""
    shared = SharedScan(test, motifs)
    library = shared.library
    widest = max(motif.width for motif in motifs)
    bins = DistanceBins.of(sequences, options.reach, options.bin_width, widest)
    words = bins.words(sequences, {motif.width for motif in motifs})
    depth = -(-len(sequences) // PEAKS_PER_ROW)
    stride = -(-depth // MOST_ROWS)
    rows, profiles = {}, {}

    def measure(indices: np.ndarray, batches: Iterator[Hits]) -> None:
        levels = library.take(indices).levels()
        histograms = shared.tally(indices, levels, batches, counted=bins.cells).histogram
        for index, histogram, scores in zip(indices, histograms, levels.scores(), strict=True):
            ordered = top_scores(histogram, scores, library.models[index], depth, stride)
            found, motif = adjacency(ordered, options.gamma_shape, options.gamma_scale, stride), motifs[index]
            rows[index] = {"motif_id": motif.id, "name": motif.name, "family": motif.family}
            rows[index] |= {"adjacency_score": found.score(options.second_order_weight)}
            rows[index] |= {"first_order": found.first_order, "second_order": found.second_order, "rows": found.rows}
            profiles[index] = {
                "distance": bins.width * (np.arange(len(histogram)) + 0.5),
                "sites_per_kb": site_density(histogram, words[motif.width]),
                "top_score": ordered[:, 0].copy(),
                "mean_top_score": ordered.mean(axis=1),
                "first_difference": np.append(found.first_differences, np.nan),
                "second_difference": np.append(found.second_differences, [np.nan] * 2),
            }

    scan(test.target, library.models, library.floors, measure, options.threads, "Scanning the library")
    table = pd.DataFrame.from_dict(rows, orient="index").sort_index()
    return table.join(significance(shared.evidence().z[:, 0])), profiles


def _partners(table: pd.DataFrame, independent: pd.DataFrame, library: list[Motif], max_q: float) -> list[Motif]:
    """Each top group's leader and its shortest central motif: a composite element often has only a half-site."""
    leaders = pd.concat([table[:1], independent, table]).drop_duplicates("group")[1 : SPACING_GROUPS + 1]
    partners = []
    for index, group in leaders.group.items():
        central = [library[member] for member in table.index[(table.group == group) & (table.q_value <= max_q)]]
        partners += [library[index], min(central, key=lambda motif: motif.width, default=library[index])]
    return list(dict.fromkeys(partners))
