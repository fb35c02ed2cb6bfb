"""Site search: every site of some motifs in sequences, peaks or a whole genome."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sitesift.analyses.search.sites import SiteFinder
from sitesift.analyses.search.tiles import TILE_BASES, Tile, genome_tiles, sequence_tiles
from sitesift.core.errors import OptionError
from sitesift.core.motif import MotifLibrary
from sitesift.core.options import option
from sitesift.core.profile import Profile, ProfileEntry
from sitesift.core.regions import Genome, Regions
from sitesift.core.result import Output, Result
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import counted, examples
from sitesift.core.work import tracked
from sitesift.regions.windows import WindowOptions, region_sequences, scorable
from sitesift.scan.models import site_model
from sitesift.scan.pvalues import ScoreDistribution

DEFAULT_P_VALUE = 1e-4
SITES_AT_ONCE, BASES_AT_ONCE = 300_000, 1_000_000
TOP_SEQUENCES = 20


@dataclass(frozen=True, kw_only=True)
class SearchOptions(WindowOptions):
    p_value: float | None = option(
        None, "Largest exact p-value of a log-odds site; 0.0001 unless another rule is given.", 1e-30, 1
    )
    matrix_cutoff: float | None = option(None, "Instead of a p-value: least MATCH matrix similarity.", 0, 1)
    core_cutoff: float = option(0.0, "With a matrix cut-off: least MATCH core similarity.", 0, 1)
    background_gc: float = option(0.5, "GC content of the random DNA that p-values refer to.", 0.05, 0.95)
    table: bool = option(False, "Also write sites.tsv, with each site's score, p-value, word and region.")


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

    def files(self) -> dict[str, Output | None]:
        bed, table = (self.sites.bed, self.sites.table) if self.sites else (None, None)
        return {"sites.bed": bed, "sites.tsv": table, "motifs.tsv": self.counts}


def search(
    regions: Regions | SequenceSet | None,
    motifs: MotifLibrary | Profile,
    options: SearchOptions | None = None,
    *,
    genome: Genome | None = None,
    stream: Callable[[Sites], None] | None = None,
    name: str = "dataset",
) -> SearchResult:
    """All sites in the regions or, without regions, in the whole genome.

    With `stream`, sites are handed to it in batches instead of being kept. A chromosome's batches follow each other,
    and a batch holds one chromosome of a genome.
    """
    options = options or SearchOptions()
    profile, rule, notices = _profile(motifs, options)
    finder = SiteFinder(profile, options.background_gc, options.threads)
    tiles: Iterable[Tile]
    if regions is not None:
        [sequences] = region_sequences([regions], genome, options.width, options.whole_peaks, promoters=True)
        sequences = scorable(sequences, finder.narrowest)
        tiles, place = sequence_tiles(sequences, finder.widest), counted(len(sequences), "region")
        notices = [*sequences.notices, *notices]
    elif genome is not None:
        tiles, place = genome_tiles(genome, finder.widest), "the genome"
        notices = [*genome.notices, *notices]
    else:
        raise OptionError("give regions or a genome to search.")

    kept: list[Sites] = []
    tally, shared = _Tally(finder), 0
    for sites in _sorted_sites(tiles, finder, tally, options.table, by_chromosome=regions is None):
        # Overlapping peaks share sites; sequences that merely share a name do not.
        once = sites[~sites.duplicated(["chrom", "start", "model", "minus"])] if isinstance(regions, Regions) else sites
        shared += len(sites) - len(once)
        tally.sites += np.bincount(once.model, minlength=len(tally.sites))
        (stream or kept.append)(Sites(finder.bed(once), finder.table(sites) if options.table else None))

    if shared:
        notices.append(f"Overlapping regions share sites. sites.bed lists each once, which spares {shared:,} rows.")
    counts = finder.summary().assign(sites=tally.sites, sites_per_kb=1000 * tally.sites / max(tally.bases, 1))
    counts = counts.sort_values("sites", ascending=False, kind="stable")
    found = f"{counted(tally.sites.sum(), 'site')} of {counted(len(counts), 'motif')}"
    most = f" {counts['name'].iloc[0]} has the most, {tally.sites.max():,}." if len(counts) > 1 and tally.top else ""
    return SearchResult(
        dataset=name,
        answer=f"Found {found} in {place} ({tally.bases:,} bases), {rule}.{most}",
        notices=tuple(notices),
        options=options,
        sites=None if stream else _joined(kept),
        counts=counts.reset_index(drop=True),
        motifs=MotifLibrary(tuple(finder.models[index].motif for index in counts.index), motifs.source),
        top=tally.top,
        bases=tally.bases,
        rule=rule,
    )


def _profile(motifs: MotifLibrary | Profile, options: SearchOptions) -> tuple[Profile, str, list[str]]:
    """Any of the three rules as a profile, with the rule in words and any notices."""
    if isinstance(motifs, Profile) + (options.p_value is not None) + (options.matrix_cutoff is not None) > 1:
        raise OptionError("give only one of --p-value, --matrix-cutoff and --profile.")
    if options.core_cutoff and options.matrix_cutoff is None:
        raise OptionError("--core-cutoff needs --matrix-cutoff.")
    if isinstance(motifs, Profile):
        if options.background_gc != SearchOptions.background_gc:
            raise OptionError("--background-gc would change the meaning of a profile's cut-offs.")
        return motifs, "at the profile's cut-offs", [] if motifs.entries else ["The profile has no motifs."]
    if options.matrix_cutoff is not None:
        entries = [ProfileEntry(motif, "match", options.matrix_cutoff, options.core_cutoff, True) for motif in motifs]
        rule = f"at MATCH matrix similarity {options.matrix_cutoff:g} and core similarity {options.core_cutoff:g}"
        return Profile(tuple(entries)), rule, list(motifs.notices)

    p_value, entries, too_short = options.p_value or DEFAULT_P_VALUE, [], []
    for motif in motifs:
        model = site_model(motif, "log_odds", background_gc=options.background_gc)
        cutoff = ScoreDistribution.of(model, options.background_gc).cutoff(p_value)
        entries.append(ProfileEntry(motif, "log_odds", cutoff, each_strand=True))
        too_short += [motif.label] if cutoff > model.highest + 1e-3 else []
    notice = (
        f"{counted(len(too_short), 'motif')} can give no site, since even the best word has a p-value above "
        f"{p_value:g}: {examples(too_short)}. motifs.tsv has each one's best p-value."
    )
    return Profile(tuple(entries)), f"at p <= {p_value:g}", [*motifs.notices, *([notice] if too_short else [])]


class _Tally:
    """What the report needs to know of the sites that stream past."""

    def __init__(self, finder: SiteFinder) -> None:
        self.finder, self.bases = finder, 0
        self.sites = np.zeros(len(finder.models), np.int64)
        self.top: list[tuple[Tile, pd.DataFrame]] = []

    def add(self, tiles: list[Tile], sites: pd.DataFrame) -> None:
        self.bases += sum(min(len(tile.letters), TILE_BASES) for tile in tiles)
        counts = np.bincount(sites.tile, minlength=len(tiles))
        least = len(self.top[-1][1]) if len(self.top) == TOP_SEQUENCES else 1
        for index in np.argsort(-counts, kind="stable")[:TOP_SEQUENCES]:
            if counts[index] >= least:
                own = sites[sites.tile.to_numpy() == index]
                self.top.append((tiles[index], self.finder.drawable(own, tiles[index].origin)))
        self.top = sorted(self.top, key=lambda one: (-len(one[1]), one[0][:3]))[:TOP_SEQUENCES]


def _sorted_sites(
    tiles: Iterable[Tile], finder: SiteFinder, tally: _Tally, detailed: bool, by_chromosome: bool
) -> Iterator[pd.DataFrame]:
    """Batches of sites. Their number of bases follows the density of sites, so that memory stays bounded."""
    stream = iter(tracked(tiles, "Searching"))
    waiting = finder.find([], detailed)  # sites that a later tile's sites may still have to precede
    yield waiting
    upcoming, budget = next(stream, None), TILE_BASES
    while upcoming:
        batch, bases = [], 0
        while upcoming and bases < budget:
            batch.append(upcoming)
            bases += len(upcoming.letters)
            upcoming = next(stream, None)
        found = finder.find(batch, detailed)
        tally.add(batch, found)
        budget = min(4 * budget, BASES_AT_ONCE, SITES_AT_ONCE * bases // (len(found) + 1) + 1)
        sites = finder.merged(waiting, found)
        later = (sites.chrom == upcoming.chrom) & (sites.start >= upcoming.origin) if upcoming else sites.start < 0
        waiting, done = sites[later], sites[~later]
        if by_chromosome:
            yield from (part for _, part in done.groupby("chrom", observed=True))
        else:
            yield done


def _joined(batches: list[Sites]) -> Sites:
    def join(parts: list[pd.DataFrame]) -> pd.DataFrame:
        return pd.concat(parts).astype({"chrom": str}).sort_values("chrom", kind="stable", ignore_index=True)

    tables = [batch.table for batch in batches if batch.table is not None]
    return Sites(join([batch.bed for batch in batches]), join(tables) if tables else None)
