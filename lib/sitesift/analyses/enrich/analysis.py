"""Site enrichment: which motifs have more sites in the Yes sequences than in the No sequences?"""

from dataclasses import dataclass, replace
from typing import Literal

import pandas as pd

from sitesift.analyses.enrich.answer import answer_of, shares_are_of_places
from sitesift.analyses.enrich.factors import COLUMNS as FACTOR_COLUMNS
from sitesift.analyses.enrich.factors import as_gene_list, factor_ranking, factor_sentence
from sitesift.analyses.enrich.published import (
    COUNT_COLUMNS,
    CountOptions,
    counted_sites,
    published_columns,
    share_columns,
)
from sitesift.analyses.enrich.targets import target_table
from sitesift.analyses.enrich.verdicts import motif_verdicts
from sitesift.core.changes import split_peaks
from sitesift.core.genes import Annotation, Expression, GeneList
from sitesift.core.motif import Motif, MotifLibrary
from sitesift.core.options import option
from sitesift.core.profile import Profile, ProfileEntry
from sitesift.core.regions import Genome, Regions
from sitesift.core.regulons import Regulons
from sitesift.core.result import Output, Result
from sitesift.core.sequences import SequenceSet
from sitesift.core.work import one_blas_thread
from sitesift.enrichment.contrast import motif_test
from sitesift.enrichment.independence import signal_leaders
from sitesift.enrichment.shared_scan import SharedScan
from sitesift.enrichment.testing import AffinityTest, MotifTest
from sitesift.genes.nearest import GeneStarts
from sitesift.regions.composition import Composition
from sitesift.regions.controls import ComparedSets, Control, ControlOptions, compared_sets
from sitesift.stats.ranking import best_first

LEADING_FACTORS = 50  # their targets are always listed
COLUMNS = [
    *("motif_id", "name", "family", "group"),
    *("cutoff", "ratio", "corrected_ratio", "z", "p_value", "q_value"),
    *COUNT_COLUMNS,
    *("independent", "effect", "site_cutoff", "yes_share", "no_share"),
    *("depletion_p", "depletion_q", "masked_p", "repeat"),
]


@dataclass(frozen=True, kw_only=True)
class EnrichOptions(CountOptions, ControlOptions):
    max_q: float = option(0.05, "Motifs with a q-value up to this count as enriched.", 0, 1)
    rank_by: Literal["adjusted_test", "corrected_ratio"] = option(
        "adjusted_test", "Order of the table. The published corrected ratio follows any difference in GC content."
    )
    profile_cutoff: Literal["site_cutoff", "published"] = option(
        "site_cutoff", "Cut-offs of the profile and the targets: those that keep most true sites, or the published."
    )


@dataclass(frozen=True, kw_only=True, eq=False)
class EnrichResult(Result):
    TOOL = "enrich"

    options: EnrichOptions
    enrichment: pd.DataFrame
    profile: Profile  # of the enriched motifs
    factors: pd.DataFrame
    targets: pd.DataFrame
    motifs: MotifLibrary  # in the table's order
    yes: Composition
    no: Composition
    control: Control
    window: str  # how the Yes sequences were cut, in words
    signals: pd.DataFrame  # the rows of `enrichment` that lead the independent groups, strongest first
    depleted: pd.DataFrame  # likewise of the signals that a No set has and Yes lacks

    @property
    def background(self) -> str:
        return self.control.description

    @property
    def factor_list(self) -> GeneList:
        """The factors with their motif groups and scores, as `regulators` takes them."""
        return as_gene_list(self.factors, self.dataset)

    def files(self) -> dict[str, Output | None]:
        return {
            "enrichment.tsv": self.enrichment,
            "profile.tsv": self.profile.table(),
            "factors.tsv": self.factors,
            "targets.tsv": self.targets,
            "top_motif.jaspar": MotifLibrary(self.motifs.motifs[:1]),
        }


@one_blas_thread
def enrich(
    yes: Regions | SequenceSet,
    no: Regions | SequenceSet | None,
    motifs: MotifLibrary,
    options: EnrichOptions | None = None,
    *,
    genome: Genome | None = None,
    genes: Expression | None = None,
    regulons: Regulons | None = None,
    annotation: Annotation | None = None,
    name: str = "dataset",
) -> EnrichResult:
    """Rank a library by enrichment in Yes over No (Koschmann et al. 2015), allowing for base composition.

    The factors behind the motifs are told apart by their known targets in `regulons` and their own change in `genes`.
    With an `annotation`, the targets are the peaks' nearest genes.
    """
    options = options or EnrichOptions()
    if not len(yes):
        return _without_sequences(motifs, options, name, yes.notices)
    library = sorted(motifs, key=lambda motif: motif.id)
    starts = GeneStarts.for_regions(annotation, yes)
    sets = compared_sets(*split_peaks(yes, no), genome, motifs.narrowest, options)
    unnamed = starts.check(sets.yes.chroms, yes.source, "region") if starts else ()
    test = motif_test(sets, options.seed)
    shared = _shared_scan(test, sets, library, options)
    counted = counted_sites(sets.yes, sets.control.sequences, library, options, shared)
    evidence = shared.evidence() if shared else test.evidence(library, options.threads, "Testing motifs")
    tested = motif_verdicts(evidence, test, sets, library, options.max_q, options)
    is_depleted = (tested.depletion_q.sort_index() <= options.max_q).to_numpy()
    table = tested.join(published_columns(counted, library, options))
    shares_from = counted
    if sets.tested_no is not None and shares_are_of_places(sets):
        shares_from = counted_sites(sets.tested_yes, sets.tested_no, library, options, None)
    table = table.join(share_columns(shares_from, is_depleted))
    leaders = signal_leaders(table)
    table = best_first(table, "z") if options.rank_by == "adjusted_test" else best_first(table, "corrected_ratio", "z")
    ranked = [library[index] for index in table.index]
    table = table[COLUMNS].reset_index(drop=True)
    leaders = table.loc[pd.Index(table.motif_id).get_indexer(leaders.motif_id)]
    leading, depleted = leaders[leaders.z > 0], leaders[leaders.z <= 0]
    notices = [*sets.notices, *test.sequences.notices, *motifs.notices, *unnamed]

    enriched = table[table.q_value <= options.max_q]
    cutoffs = enriched.cutoff if options.profile_cutoff == "published" else enriched.site_cutoff
    entries = [
        ProfileEntry(ranked[index], options.model, cutoff, each_strand=options.each_strand)
        for index, cutoff in cutoffs.items()
    ]
    profile = Profile(tuple(entries))
    ranking = factor_ranking(table, ranked, sets, genes, regulons, options.max_q)
    factors = ranking.table
    notices += ranking.notices
    # A motif that is not independent has few sites of its own, so its targets would be mostly another factor's.
    with_targets = factors.motif_id.isin(table.motif_id[table.independent]) | (factors.index < LEADING_FACTORS)
    with_targets &= factors.motif_id.isin(enriched.motif_id)
    return EnrichResult(
        dataset=name,
        answer=answer_of(table, leading, depleted, sets, motifs, options.max_q) + factor_sentence(factors),
        notices=tuple(dict.fromkeys(notices)),
        options=options,
        enrichment=table,
        profile=profile,
        factors=factors,
        targets=target_table(factors[with_targets], profile, sets.yes, genes, options.threads, starts),
        motifs=replace(motifs, motifs=tuple(ranked)),
        yes=Composition.of(sets.yes),
        no=Composition.of(sets.control.sequences),
        control=sets.control,
        window=options.window(yes, promoters=True),
        signals=leading,
        depleted=depleted,
    )


def _without_sequences(
    motifs: MotifLibrary, options: EnrichOptions, name: str, notices: tuple[str, ...]
) -> EnrichResult:
    """Empty tables, which the next tools of a workflow take in their turn."""
    nothing = SequenceSet.from_strings([])
    table = pd.DataFrame(columns=COLUMNS)
    factors = pd.DataFrame(columns=FACTOR_COLUMNS)
    return EnrichResult(
        dataset=name,
        answer="The Yes set is empty, as happens when no gene changes in its direction, so no motif was tested.",
        notices=notices,
        options=options,
        enrichment=table,
        profile=Profile(()),
        factors=factors,
        targets=target_table(factors, Profile(()), nothing, None, 1),
        motifs=replace(motifs, motifs=()),
        yes=Composition.of(nothing),
        no=Composition.of(nothing),
        control=Control("given", nothing),
        window="",
        signals=table,
        depleted=table,
    )


def _shared_scan(
    test: MotifTest, sets: ComparedSets, library: list[Motif], options: EnrichOptions
) -> SharedScan | None:
    """The scan that counts sites serves the test too, if both look at the same sequences with the same scores."""
    if not isinstance(test, AffinityTest) or sets.tested_rows is None or options.model != "log_odds":
        return None
    shared = SharedScan(test, library)
    shared.before_masking(sets.tested_rows, len(sets.yes) + len(sets.control.sequences))
    return shared
