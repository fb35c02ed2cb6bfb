"""Motif discovery: which motifs, known or not, set the Yes sequences apart?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import pandas as pd
from scipy.special import ndtri_exp

from sitesift.analyses.discover.answer import Verdict, answer_of
from sitesift.analyses.discover.identity import (
    Status,
    best_matches,
    family_name,
    have_like_flanks,
    is_part,
    is_repeat,
    iupac,
    short_consensus,
)
from sitesift.analyses.discover.refine import NARROWEST
from sitesift.analyses.discover.sample import Sample
from sitesift.analyses.discover.search import Search
from sitesift.analyses.discover.sites import SITE_COLUMNS, bed, site_table
from sitesift.core.changes import split_peaks
from sitesift.core.motif import Motif, MotifLibrary
from sitesift.core.options import argument, option
from sitesift.core.regions import Genome, Regions
from sitesift.core.result import Output, Result
from sitesift.core.sequences import SequenceSet
from sitesift.core.work import one_blas_thread, tracked
from sitesift.enrichment.shares import site_shares
from sitesift.regions.controls import ComparedSets, Control, ControlOptions, compared_sets
from sitesift.regions.repeats import without_repeats
from sitesift.stats.ranking import significance

SEARCHED_BASES = 4_000_000  # of each set; 20,000 peaks show any motif that one in a hundred of them holds
SITE_FOLD = 2  # so that each listed site is more likely true than chance
MATCHES_KEPT = 3
COLUMNS = [
    *("motif_id", "consensus", "sites", "share", "z", "p_value", "q_value", "best_match", "match_q"),
    *("status", "like", "part_of", "match_id", "similarity"),
    *("control_share", "cutoff", "median_distance", "width", "palindrome", "test"),
]


@dataclass(frozen=True, kw_only=True)
class DiscoverOptions(ControlOptions):
    count: int = option(
        10, "The most motifs to find. The search stops earlier when nothing significant is left.", 1, 100
    )
    max_q: float = option(0.05, "The search goes on while the next motif is significant at this level.", 0, 1)


@dataclass(frozen=True, kw_only=True, eq=False)
class DiscoverResult(Result):
    TOOL = "discover"

    options: DiscoverOptions
    verdict: Verdict
    discovered: pd.DataFrame  # a row for each motif, best first
    motifs: MotifLibrary  # in the same order
    sites: pd.DataFrame
    matches: pd.DataFrame  # each motif's best few in the library
    library: MotifLibrary
    yes: SequenceSet
    control: Control
    window: str  # how long the Yes sequences are, in words

    def files(self) -> dict[str, Output | None]:
        return {
            "discovered.meme": self.motifs,
            "discovered.tsv": self.discovered,
            "sites.bed": bed(self.sites, self.motifs.motifs),
        }


@one_blas_thread
def discover(
    yes: Regions | SequenceSet,
    no: Regions | SequenceSet | None,
    motifs: MotifLibrary,
    options: DiscoverOptions | None = None,
    *,
    genome: Genome | None = None,
    name: str = "dataset",
) -> DiscoverResult:
    """Find motifs in the sequences themselves. The library `motifs` only names them: the search never sees it."""
    options = options or DiscoverOptions()
    _ = motifs.narrowest  # refuses an empty library before the search rather than after it
    sets = compared_sets(*split_peaks(yes, no), genome, NARROWEST, options)
    search = _search(sets, options)
    findings = list(tracked(islice(search.findings(), options.count), "Finding motifs", options.count))
    findings.sort(key=lambda finding: finding.log_p)

    found = [_numbered(finding.motif, number) for number, finding in enumerate(findings, 1)]
    shares = site_shares(sets.yes, sets.control.sequences, found, options.threads, SITE_FOLD)
    sites = site_table(sets.yes, found, shares.site_cutoff.to_numpy())
    matches = best_matches(found, motifs, options.threads)
    z = -ndtri_exp(np.minimum([finding.log_p for finding in findings], -1e-9))
    table = _table(found, shares, sites, matches, motifs)
    table = table.assign(**significance(z), test=[finding.test for finding in findings])
    named = [_named(motif, row) for motif, row in zip(found, table.itertuples(), strict=True)]

    notices = [*sets.notices, *search.yes.notices, *motifs.notices]
    if len(table) == options.count:
        notices.append(f"The search stopped at {argument('count')} {options.count}; there may be more motifs.")
    verdict: Verdict = "nothing" if table.empty else "only_repeats" if (table.status == "repeat").all() else "found"
    return DiscoverResult(
        dataset=name,
        answer=answer_of(verdict, table, sets, motifs),
        notices=tuple(dict.fromkeys(notices)),
        options=options,
        verdict=verdict,
        discovered=table,
        motifs=MotifLibrary(tuple(named), source="discovered motifs"),
        sites=sites[SITE_COLUMNS],
        matches=matches.groupby("query").head(MATCHES_KEPT).reset_index(drop=True),
        library=motifs,
        yes=sets.yes,
        control=sets.control,
        window=options.window(yes, promoters=True),
    )


def _search(sets: ComparedSets, options: DiscoverOptions) -> Search:
    yes = _searched_part(sets.tested_yes)
    with_control = None
    if sets.tested_no is not None:
        with_control = Sample.with_control(yes, _searched_part(sets.tested_no))
        yes = yes if options.keep_repeats else without_repeats(yes)
    if len(yes) < len(sets.tested_yes):
        yes = yes.with_notice(
            f"The motifs were found and tested in a random {len(yes):,} of the {len(sets.tested_yes):,} Yes sequences. "
            "Sites and shares are of all."
        )
    return Search(yes, with_control, sets.control.kind == "given", options.max_q, options.seed, options.threads)


def _searched_part(sequences: SequenceSet) -> SequenceSet:
    """The first sequences, whose order is as good as random."""
    return replace(sequences.take(sequences.starts < SEARCHED_BASES), notices=())


def _numbered(motif: Motif, number: int) -> Motif:
    """On the strand with more A and G, so that the same motif from two runs reads the same way."""
    frequencies = motif.frequencies
    if frequencies[:, [0, 2]].sum() < frequencies[:, [1, 3]].sum() - 1e-9:
        frequencies = frequencies[::-1, ::-1]
    turned = Motif.from_counts("", frequencies)
    return replace(turned, id=f"{number}-{short_consensus(turned)}")


def _table(
    motifs: Sequence[Motif], shares: pd.DataFrame, sites: pd.DataFrame, matches: pd.DataFrame, library: MotifLibrary
) -> pd.DataFrame:
    rows = []
    for rank, (motif, share) in enumerate(zip(motifs, shares.itertuples(), strict=True)):
        own_sites = sites[sites.motif_id == motif.id]
        own_matches = matches[matches["query"] == motif.id]
        best = own_matches.iloc[0]
        part_of = next((other.id for other in motifs[:rank] if is_part(motif, other)), "")
        status: Status = "part" if part_of else "known" if best.is_alike else "new"
        true_share = 1 - share.no_share / max(share.yes_share, 1e-9)
        true_sites = own_sites.nlargest(max(round(true_share * len(own_sites)), 1), "score", keep="all")
        if is_repeat(motif, true_sites) or (status == "new" and have_like_flanks(true_sites)):
            status = "repeat"
        rows.append(
            {
                "motif_id": motif.id,
                "consensus": iupac(motif),
                "sites": len(own_sites),
                "share": share.yes_share,
                "best_match": best["name"],
                "match_q": best.q_value,
                "status": status,
                "like": family_name(own_matches, library),
                "part_of": part_of,
                "match_id": best.motif_id,
                "similarity": best.similarity,
                "control_share": share.no_share,
                "cutoff": share.site_cutoff,
                "median_distance": own_sites.distance.abs().median(),
                "width": motif.width,
                "palindrome": np.allclose(motif.frequencies, motif.frequencies[::-1, ::-1]),
            }
        )
    return pd.DataFrame(rows, columns=COLUMNS)


def _named(motif: Motif, row: pd.Series) -> Motif:
    name = f"{row.like.split()[0]}-like" if row.status == "known" else short_consensus(motif)
    return replace(motif, name=name, sites=float(row.sites))
