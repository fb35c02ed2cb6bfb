"""Site search: every site of some motifs in sequences, peaks or a whole genome."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sitesift.analyses.search.batches import Tally, sorted_sites
from sitesift.analyses.search.sites import SiteFinder
from sitesift.analyses.search.tiles import Tile, genome_tiles, sequence_tiles
from sitesift.core.errors import OptionError
from sitesift.core.genes import Annotation
from sitesift.core.motif import MotifLibrary
from sitesift.core.options import argument, option
from sitesift.core.profile import Profile, ProfileEntry
from sitesift.core.regions import Genome, Regions
from sitesift.core.result import Output, Result
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import counted, examples, listed
from sitesift.genes.nearest import GeneStarts
from sitesift.regions.windows import WindowOptions, region_sequences, scorable
from sitesift.scan.models import site_model
from sitesift.scan.pvalues import ScoreDistribution

DEFAULT_P_VALUE = 1e-4


@dataclass(frozen=True, kw_only=True)
class SearchOptions(WindowOptions):
    p_value: float | None = option(
        None, "Largest exact p-value of a site. By default 0.0001, or a motif's best word if it is too short.", 1e-30, 1
    )
    matrix_cutoff: float | None = option(None, "Instead of a p-value: least MATCH matrix similarity.", 0, 1)
    core_cutoff: float = option(0.0, "With a matrix cut-off: least MATCH core similarity.", 0, 1)
    background_gc: float = option(0.5, "GC content of the random DNA that p-values refer to.", 0.05, 0.95)
    table: bool = option(False, "Also write sites.tsv, with each site's score, p-value, word and region.")
    each_strand: bool = option(False, "List a palindromic site twice, once for each strand.")


@dataclass(frozen=True)
class Sites:
    """Sites in the order of their places."""

    bed: pd.DataFrame  # each site once
    table: pd.DataFrame | None  # a site once for each region that holds it


@dataclass(frozen=True, kw_only=True, eq=False)
class SearchResult(Result):
    TOOL = "search"

    options: SearchOptions
    sites: Sites | None  # None if they were streamed
    counts: pd.DataFrame  # one row per motif, most sites first
    motifs: MotifLibrary  # in that order
    top: list[tuple[Tile, pd.DataFrame]]  # the tiles with the most sites: offset, motif_id, width and minus of each
    bases: int
    rule: str  # what makes a site, in words
    window: str  # what was searched of each region, in words; empty for a whole genome

    def files(self) -> dict[str, Output | None]:
        bed, table = (self.sites.bed, self.sites.table) if self.sites else (None, None)
        return {"sites.bed": bed, "sites.tsv": table, "motifs.tsv": self.counts}


def search(
    regions: Regions | SequenceSet | None,
    motifs: MotifLibrary | Profile,
    options: SearchOptions | None = None,
    *,
    genome: Genome | None = None,
    annotation: Annotation | None = None,
    stream: Callable[[Sites], None] | None = None,
    name: str = "dataset",
) -> SearchResult:
    """All sites in the regions or, without regions, in the whole genome.

    With an `annotation`, the table of sites is always made, and names the gene nearest to each site's centre.

    With `stream`, sites are handed to it in batches instead of being kept. Each batch is sorted, and a chromosome's
    sites come in order; a genome's chromosomes may not.
    """
    options = options or SearchOptions()
    starts = GeneStarts.for_regions(annotation, regions)
    with_table = options.table or starts is not None
    rule = _rule(motifs, options)
    join_palindromes = not options.each_strand and not isinstance(motifs, Profile)
    finder = SiteFinder(rule.profile, options.background_gc, options.threads, join_palindromes)
    tiles: Iterable[Tile]
    if regions is not None and not len(regions):
        tiles = ()
        place = "an empty set of regions"
        notices = [*regions.notices, *rule.notices]
    elif regions is not None:
        [sequences] = region_sequences([regions], genome, options.width, options.whole_peaks, promoters=True)
        sequences = scorable(sequences, finder.narrowest)
        tiles = sequence_tiles(sequences, finder.widest)
        place = counted(len(sequences), "region")
        notices = [*sequences.notices, *rule.notices]
    elif genome is not None:
        tiles = genome_tiles(genome, finder.widest)
        place = "the genome"
        notices = [*genome.notices, *rule.notices]
    else:
        raise OptionError("give regions or a genome to search.")

    kept: list[Sites] = []
    tally = Tally(finder)
    totals = np.zeros(len(finder.models), np.int64)
    shared = 0
    chroms: set[str] = set()
    for sites in sorted_sites(tiles, finder, tally, with_table):
        # Overlapping peaks share sites; sequences that merely share a name do not.
        once = sites[~sites.duplicated(["chrom", "start", "model", "minus"])] if isinstance(regions, Regions) else sites
        shared += len(sites) - len(once)
        totals += np.bincount(once.model, minlength=len(totals))
        table = finder.table(sites) if with_table else None
        if starts and table is not None:
            chroms.update(table.chrom.unique())
            table = table.reset_index(drop=True).join(starts.nearest(table.chrom, (table.start + table.end) // 2))
        (stream or kept.append)(Sites(finder.bed(once), table))

    if starts:
        notices += starts.check(sorted(chroms), name, "site")
    if shared:
        notices.append(f"Overlapping regions share sites. The BED file lists each once, which spares {shared:,} rows.")
    counts = finder.summary().assign(sites=totals, sites_per_kb=1000 * totals / max(tally.bases, 1))
    counts = counts.sort_values("sites", ascending=False, kind="stable")
    found = f"{counted(totals.sum(), 'site')} of {counted(len(counts), 'motif')}"
    most = f" {counts['name'].iloc[0]} has the most, {totals.max():,}." if len(counts) > 1 and tally.top else ""
    return SearchResult(
        dataset=name,
        answer=f"Found {found} in {place} ({tally.bases:,} bases), {rule.words}.{most}",
        notices=tuple(notices),
        options=options,
        sites=None if stream else _joined(kept),
        counts=counts.reset_index(drop=True),
        motifs=MotifLibrary(tuple(finder.models[index].motif for index in counts.index), motifs.source),
        top=tally.top,
        bases=tally.bases,
        rule=rule.words,
        window="" if regions is None else options.window(regions, promoters=True),
    )


@dataclass(frozen=True)
class _Rule:
    """What makes a site."""

    profile: Profile
    words: str
    notices: tuple[str, ...]


def _rule(motifs: MotifLibrary | Profile, options: SearchOptions) -> _Rule:
    if isinstance(motifs, Profile) + (options.p_value is not None) + (options.matrix_cutoff is not None) > 1:
        raise OptionError(f"give only one of {listed(map(argument, ('p_value', 'matrix_cutoff', 'profile')))}.")
    if options.core_cutoff and options.matrix_cutoff is None:
        raise OptionError(f"{argument('core_cutoff')} needs {argument('matrix_cutoff')}.")
    if isinstance(motifs, Profile):
        for setting in ("background_gc", "each_strand"):
            if getattr(options, setting) != getattr(SearchOptions, setting):
                raise OptionError(f"{argument(setting)} would change the meaning of a profile's cut-offs.")
        return _Rule(motifs, "at the profile's cut-offs", () if motifs.entries else ("The profile has no motifs.",))
    if options.matrix_cutoff is None:
        return _p_value_rule(motifs, options)
    cutoffs = options.matrix_cutoff, options.core_cutoff
    entries = tuple(ProfileEntry(motif, "match", *cutoffs, options.each_strand) for motif in motifs)
    core = f" and core similarity {options.core_cutoff:g}" if options.core_cutoff else ""
    return _Rule(Profile(entries), f"at MATCH matrix similarity {options.matrix_cutoff:g}{core}", motifs.notices)


def _p_value_rule(motifs: MotifLibrary, options: SearchOptions) -> _Rule:
    """A p-value that the user gave holds strictly. By default, a motif too short to reach it gives its best word."""
    p_value = options.p_value or DEFAULT_P_VALUE
    entries = []
    too_short = []
    for motif in motifs:
        model = site_model(motif, "log_odds", background_gc=options.background_gc)
        scores = ScoreDistribution.of(model, options.background_gc)
        cutoff = scores.cutoff(p_value) if options.p_value else scores.reachable_cutoff(p_value)
        entries.append(ProfileEntry(motif, "log_odds", cutoff, each_strand=options.each_strand))
        if scores.cutoff(p_value) > scores.reachable_cutoff(p_value):
            too_short.append(motif.label)

    words = f"at p <= {p_value:g}"
    notices = motifs.notices
    if too_short and options.p_value:
        notices += (
            f"{counted(len(too_short), 'motif')} can give no site, since even the best word has a p-value above "
            f"{p_value:g}: {examples(too_short)}. Without {argument('p_value')}, their best words are sites.",
        )
    elif len(too_short) == len(motifs):
        words = f"as perfect matches, since no word this short reaches p <= {p_value:g}"
    elif too_short:
        words += f" or, for {counted(len(too_short), 'motif')} too short to reach that, as perfect matches"
    return _Rule(Profile(tuple(entries)), words, notices)


def _joined(batches: list[Sites]) -> Sites:
    def join(parts: list[pd.DataFrame]) -> pd.DataFrame:
        return pd.concat(parts).astype({"chrom": str}).sort_values("chrom", kind="stable", ignore_index=True)

    tables = [batch.table for batch in batches if batch.table is not None]
    return Sites(join([batch.bed for batch in batches]), join(tables) if tables else None)
