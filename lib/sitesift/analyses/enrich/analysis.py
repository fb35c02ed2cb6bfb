"""Site enrichment: which motifs have more sites in the Yes sequences than in the No sequences?"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from sitesift.analyses.enrich.published import CountOptions, counted_sites
from sitesift.analyses.enrich.targets import factor_table, target_table
from sitesift.core.genes import Expression, GeneList
from sitesift.core.motif import Motif, MotifLibrary
from sitesift.core.options import option
from sitesift.core.profile import Profile, ProfileEntry
from sitesift.core.regions import Genome, Regions
from sitesift.core.result import Output, Result
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import counted, listed, stated
from sitesift.core.work import one_blas_thread
from sitesift.enrichment.contrast import motif_test
from sitesift.enrichment.independence import signals
from sitesift.enrichment.testing import MotifTest
from sitesift.regions.composition import Composition
from sitesift.regions.controls import ComparedSets, Control, ControlOptions, compared_sets
from sitesift.stats.ranking import best_first, significance

NAMED = 6
LEADING_COLUMNS = [
    *("motif_id", "name", "family", "group"),
    *("cutoff", "ratio", "corrected_ratio", "z", "p_value", "q_value"),
]
LAST_COLUMNS = [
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
    signals: pd.DataFrame  # the row of each independent group's leader, strongest first
    depleted: pd.DataFrame  # likewise of the signals that a No set has and Yes lacks

    @property
    def background(self) -> str:
        return self.control.description

    @property
    def factor_list(self) -> GeneList:
        """The factors with their motif groups, as `regulators` takes them."""
        return GeneList(tuple(self.factors.gene), tuple(self.factors.group), source=self.dataset)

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
    name: str = "dataset",
) -> EnrichResult:
    """Rank a library by enrichment in Yes over No (Koschmann et al. 2015), allowing for base composition.

    With `genes`, the factors and their targets come with their own fold changes.
    """
    options = options or EnrichOptions()
    library = sorted(motifs, key=lambda motif: motif.id)
    sets = compared_sets(yes, no, genome, motifs.narrowest, options)
    test = motif_test(sets, options.seed)
    tested = _tested(test, library, sets.control, options)
    is_depleted = (tested.depletion_q.sort_index() <= options.max_q).to_numpy()
    table = tested.join(counted_sites(sets.yes, sets.control.sequences, library, is_depleted, options))
    leading = _leaders(table[table.independent & (table.z > 0)])
    depleted = _leaders(table[table.independent & (table.z < 0)][::-1])
    if options.rank_by == "corrected_ratio":
        table = best_first(table, "corrected_ratio", "z")
    ranked = [library[index] for index in table.index]
    table = table[[*LEADING_COLUMNS, *table.columns.drop(LEADING_COLUMNS + LAST_COLUMNS), *LAST_COLUMNS]]
    table = table.reset_index(drop=True)
    notices = [*sets.notices, *test.sequences.notices, *motifs.notices]

    enriched = table[table.q_value <= options.max_q]
    cutoffs = enriched.cutoff if options.profile_cutoff == "published" else enriched.site_cutoff
    entries = [
        ProfileEntry(ranked[index], options.model, cutoff, each_strand=options.each_strand)
        for index, cutoff in cutoffs.items()
    ]
    profile = Profile(tuple(entries))
    factors = factor_table(enriched, ranked, genes)
    if genes and len(factors) and factors.log2_fold_change.isna().all():
        notices.append("The table of genes has none of the factors' symbols, so their own fold changes are unknown.")
    return EnrichResult(
        dataset=name,
        answer=_answer(table, leading, depleted, sets, motifs, options.max_q),
        notices=tuple(dict.fromkeys(notices)),
        options=options,
        enrichment=table,
        profile=profile,
        factors=factors,
        targets=target_table(factors, profile, sets.yes, genes, options.threads),
        motifs=replace(motifs, motifs=tuple(ranked)),
        yes=Composition.of(sets.yes),
        no=Composition.of(sets.control.sequences),
        control=sets.control,
        signals=leading,
        depleted=depleted,
    )


def _tested(test: MotifTest, library: list[Motif], control: Control, options: EnrichOptions) -> pd.DataFrame:
    """The adjusted test's columns, by descending z. The index is each motif's place in the library."""
    evidence = test.evidence(library, options.threads, "Testing motifs")
    z = evidence.z[:, 0]
    enrichment = best_first(significance(z), "z")
    found = signals(test, [library[index] for index in enrichment.index], enrichment, options.max_q, options.threads)
    table = enrichment.assign(effect=pd.Series(evidence.effect[:, 0]), depletion_p=np.nan, depletion_q=np.nan)
    if control.kind != "given":  # to lack what random DNA has says nothing about a factor
        return table.join(found)

    depletion = best_first(significance(-z), "z")
    table = table.assign(depletion_p=depletion.p_value, depletion_q=depletion.q_value)
    ranked = [library[index] for index in depletion.index]
    lacking = signals(test, ranked, depletion.assign(z=-depletion.z), options.max_q, options.threads)
    is_depleted = (table.depletion_q <= options.max_q) & (table.z < 0)
    return table.join(found.mask(is_depleted, lacking, axis=0))


def _leaders(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.drop_duplicates("group").reset_index(drop=True)


def _answer(
    table: pd.DataFrame,
    signals: pd.DataFrame,
    depleted: pd.DataFrame,
    sets: ComparedSets,
    motifs: MotifLibrary,
    max_q: float,
) -> str:
    compared = f"{counted(len(sets.yes), 'Yes sequence')} against {sets.control.description}"
    library = f"{counted(len(table), 'motif')} of {Path(motifs.source).name}"
    if len(signals):
        first, others = signals.iloc[0], signals.group.tolist()[1:]
        sentences = [
            f"The strongest signal in {compared} is {_named(first)} ({stated('q', first.q_value)}): "
            f"{first.yes_share:.0%} of them have a site, and {first.no_share:.0%} of the control.",
            f"Independent of it: {_first_few(others)}." if others else "No other signal is independent of it.",
            f"Tested were the {library}.",
        ]
    else:
        verb = "has sites of its own" if table.repeat.any() else "is enriched"
        sentences = [f"None of the {library} {verb} in {compared} at q < {max_q:g}."]
    if len(depleted):
        sentences.append(f"Depleted, and so a mark of the No set: {_first_few(depleted.group.tolist())}.")
    if table.repeat.any():
        sentences.append(f"Carried by copies of a repeat: {_first_few(table.group[table.repeat].unique().tolist())}.")
    return " ".join(sentences)


def _named(row: pd.Series) -> str:
    return row.group if row.group.upper() == row["name"].upper() else f"the {row.group} group, led by {row['name']}"


def _first_few(names: list[str]) -> str:
    return listed([*names[:NAMED], f"{len(names) - NAMED} more"] if len(names) > NAMED else names)
