"""Site enrichment: which motifs have more sites in the Yes sequences than in the No sequences?"""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from sitesift.analyses.enrich.cutoffs import candidates
from sitesift.analyses.enrich.targets import factor_table, target_table
from sitesift.core.errors import OptionError
from sitesift.core.genes import Expression, GeneList
from sitesift.core.motif import Motif, MotifLibrary
from sitesift.core.options import option
from sitesift.core.profile import Profile, ProfileEntry
from sitesift.core.regions import Genome, Regions
from sitesift.core.result import Output, Result
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import counted, examples, listed, stated
from sitesift.core.work import one_blas_thread
from sitesift.enrichment.contrast import z_against_no, z_against_shuffles
from sitesift.motifs.lookalikes import group_leaders, group_names
from sitesift.regions.composition import Composition
from sitesift.regions.controls import gc_matched
from sitesift.regions.windows import WindowOptions, region_sequences, scorable
from sitesift.scan.models import SearchModel, site_model
from sitesift.scan.shuffles import shuffler
from sitesift.stats.adjusted import upper_tail
from sitesift.stats.multiple import q_values
from sitesift.stats.ratios import Correction, Counts, best_candidate

SHUFFLED_BASES = 2_000_000  # small sets get more shuffles, because rare sites need many to show how rare they are
FEWEST_SHUFFLES, MOST_SHUFFLES = 2, 50
LEADING_COLUMNS = [
    "motif_id",
    "name",
    "family",
    "group",
    "cutoff",
    "ratio",
    "corrected_ratio",
    "z",
    "p_value",
    "q_value",
]


@dataclass(frozen=True, kw_only=True)
class EnrichOptions(WindowOptions):
    background: Literal["shuffles", "genome"] = option(
        "shuffles", "Without a No set: dinucleotide shuffles of Yes, or GC-matched windows of the genome."
    )
    max_q: float = option(0.05, "Motifs with a q-value up to this count as enriched.", 0, 1)
    rank_by: Literal["adjusted_test", "corrected_ratio"] = option(
        "adjusted_test", "Order of the table. The published corrected ratio follows any difference in GC content."
    )
    model: SearchModel = option("log_odds", "Site model of the cut-off search, the site counts and the ratios.")
    count: Literal["sites", "sequences"] = option("sites", "What the ratio counts: sites, or sequences with a site.")
    correction: Correction = option("lognormal", "Lower bound of the ratio that the cut-off search maximises.")
    max_site_rate: float = option(
        0.005, "Sites per base at the lowest cut-off tried; the original has 0.05.", 1e-5, 0.05
    )
    each_strand: bool = option(False, "Count a position twice if both strands pass, as the original does.")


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
    background: str  # what the No set is, in words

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
    yes_set, no_set = _sets(yes, no, genome, motifs.narrowest, options)
    notices = [*yes_set.notices, *(no_set.notices if no_set else ()), *motifs.notices]
    if no_set:
        background = counted(len(no_set), "No sequence" if no else "GC-matched genomic window")
        z, remarks = z_against_no(yes_set, no_set, library, options.threads)
    else:
        count = int(np.clip(SHUFFLED_BASES // yes_set.lengths.sum(), FEWEST_SHUFFLES, MOST_SHUFFLES))
        background = f"{count} dinucleotide shuffles of each"
        no_set = SequenceSet.concatenate(list(map(shuffler(yes_set, "dinucleotide", options.seed), range(count))))
        z, remarks = z_against_shuffles(yes_set, no_set, library, options.threads)
    notices += remarks

    table = _published(yes_set, no_set, library, options)
    table = table.assign(z=z, p_value=upper_tail(z), q_value=q_values(upper_tail(z)))
    keys = ["z"] if options.rank_by == "adjusted_test" else ["corrected_ratio", "z"]
    table = table.loc[table[keys].round(9).sort_values(keys, ascending=False, kind="stable").index]
    ranked = [library[index] for index in table.index]
    table = table.assign(group=group_names(ranked, group_leaders(ranked))).reset_index(drop=True)
    table = table[[*LEADING_COLUMNS, *table.columns.drop(LEADING_COLUMNS)]]

    enriched = table[table.q_value <= options.max_q]
    entries = (
        ProfileEntry(ranked[index], options.model, cutoff, each_strand=options.each_strand)
        for index, cutoff in enriched.cutoff.items()
    )
    profile = Profile(tuple(entries))
    factors = factor_table(enriched, ranked, genes)
    if genes and len(factors) and factors.log2_fold_change.isna().all():
        notices.append("The table of genes has none of the factors' symbols, so their own fold changes are unknown.")
    return EnrichResult(
        dataset=name,
        answer=_answer(table, enriched, len(yes_set), background, options),
        notices=tuple(dict.fromkeys(notices)),
        options=options,
        enrichment=table,
        profile=profile,
        factors=factors,
        targets=target_table(factors, profile, yes_set, genes, options.threads),
        motifs=replace(motifs, motifs=tuple(ranked)),
        yes=Composition.of(yes_set),
        no=Composition.of(no_set),
        background=background,
    )


def _sets(
    yes: Regions | SequenceSet,
    no: Regions | SequenceSet | None,
    genome: Genome | None,
    narrowest: int,
    options: EnrichOptions,
) -> tuple[SequenceSet, SequenceSet | None]:
    """The scorable sequences of both sets, in an order that depends only on their letters."""
    cut = region_sequences(
        [yes] if no is None else [yes, no], genome, options.width, options.whole_peaks, promoters=True
    )
    sets = [scorable(one, narrowest) for one in cut]
    if options.background == "genome":
        if genome is None or no is not None:
            raise OptionError("--background genome needs --genome, and takes the place of --no.")
        sets.append(gc_matched(sets[0], genome, options.seed))
    for index, (side, one) in enumerate(zip(("Yes", "No"), sets, strict=False)):
        sets[index] = replace(one.in_content_order(), notices=tuple(f"{side}: {notice}" for notice in one.notices))
    return sets[0], sets[1] if len(sets) > 1 else None


def _published(yes: SequenceSet, no: SequenceSet, motifs: list[Motif], options: EnrichOptions) -> pd.DataFrame:
    """Each motif's best cut-off, with the paper's counts, ratios and nominal tests at it."""
    models = [site_model(motif, options.model) for motif in motifs]
    found = candidates(yes, no, models, options.max_site_rate, options.each_strand, options.threads)
    counting_sites = options.count == "sites"
    searched = found.sites if counting_sites else found.sequences
    nominal = searched.binomial_p() if counting_sites else searched.fisher_p()
    best, significant = best_candidate(searched.corrected(options.correction), nominal)
    rows = np.arange(len(motifs))

    def at_best(counts: Counts) -> Counts:
        return replace(counts, yes=counts.yes[rows, best], no=counts.no[rows, best], yes_share=counts.yes_share[:, 0])

    sites, sequences = at_best(found.sites), at_best(found.sequences)
    chosen, binomial_p, fisher_p = sites if counting_sites else sequences, sites.binomial_p(), sequences.fisher_p()
    corrected = {"sites": sites.corrected(options.correction), "sequences": sequences.corrected(options.correction)}
    return pd.DataFrame(
        {
            "motif_id": [motif.id for motif in motifs],
            "name": [motif.name for motif in motifs],
            "family": [motif.family for motif in motifs],
            "cutoff": found.cutoffs[rows, best],
            "ratio": chosen.ratio(),
            "corrected_ratio": corrected[options.count],
            "model": options.model,
            "cutoff_significant": significant,
            "yes_sites": sites.yes,
            "no_sites": sites.no,
            "yes_sites_per_kb": 1000 * sites.yes / np.maximum(found.positions[0], 1),
            "no_sites_per_kb": 1000 * sites.no / np.maximum(found.positions[1], 1),
            "yes_sequences": sequences.yes,
            "no_sequences": sequences.no,
            "corrected_site_ratio": corrected["sites"],
            "corrected_sequence_ratio": corrected["sequences"],
            "lognormal_ratio": chosen.lognormal(),
            "beta_quantile_ratio": chosen.beta_quantile(),
            "beta_low_ratio": chosen.beta_low(),
            "binomial_p": binomial_p,
            "binomial_q": q_values(binomial_p),
            "fisher_p": fisher_p,
            "fisher_q": q_values(fisher_p),
        }
    )


def _answer(table: pd.DataFrame, enriched: pd.DataFrame, size: int, background: str, options: EnrichOptions) -> str:
    sets = f"{counted(size, 'Yes sequence')} against {background}"
    top = table.loc[table.p_value.idxmin()] if options.rank_by != "adjusted_test" else table.iloc[0]
    if enriched.empty:
        nearest = f"The nearest is {top['name']} ({stated('q', top.q_value)})."
        return f"None of {counted(len(table), 'motif')} is enriched in {sets} at q < {options.max_q:g}. {nearest}"
    others = [group for group in enriched.group.unique() if group != top.group]
    next_groups = f" Next {'is' if len(others) == 1 else 'come'} {listed(others[:3])}." if others else ""
    alike = enriched["name"][(enriched.group == top.group) & (enriched["name"].str.upper() != top["name"].upper())]
    next_groups = f" Its group includes {examples(alike)}.{next_groups}" if len(alike) else next_groups
    amount = f"{counted(len(enriched), 'motif')} in {counted(enriched.group.nunique(), 'group')}"
    return (
        f"{top['name']} is the most enriched motif in {sets} ({stated('q', top.q_value)}).{next_groups} "
        f"Enriched at q < {options.max_q:g}: {amount} of look-alikes, out of {len(table):,}."
    )
