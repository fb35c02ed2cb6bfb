"""The report of Motif discovery."""

import numpy as np
import pandas as pd

from sitesift.analyses.discover.analysis import DiscoverResult
from sitesift.analyses.discover.identity import MATCH_Q
from sitesift.core.wording import probability, shortened, stated
from sitesift.report.blocks import (
    AlignedLogos,
    AlignedMotif,
    Block,
    Caption,
    Cell,
    Column,
    Heading,
    Listing,
    Methods,
    Paragraph,
    Sparkline,
    Table,
    Title,
)

ALIGNMENTS_SHOWN = 12
FEWEST_BINS, MOST_BINS = 9, 41


def blocks(result: DiscoverResult) -> list[Block]:
    if result.verdict == "nothing":
        explanation = (
            "The best candidates of the search were no more enriched, and no more central, than chance makes them. "
            "Site enrichment tests known motifs only, and so can still find one that is too weak to discover."
        )
        return [Title("Motif discovery"), Paragraph(explanation), _methods(result)]
    columns = {"motif_id": "Motif", "status": "Status", "best_match": "Best match", "match_q": "Match q-value"}
    columns |= {"sites": "Sites", "share": "Share of Yes", "control_share": "Share of control", "q_value": "q-value"}
    return [
        Title("Motif discovery"),
        _overview(result),
        Caption(
            "Shares are of the sequences with a site. A known motif has a look-alike in the library, which names a "
            "family, and not the one factor that binds. The factor that was pulled down has its sites at the summit; "
            "those of its partners are spread more widely. The q-values allow for the search."
        ),
        *_alignments(result),
        Listing("All motifs", result.discovered, columns, file="discovered.tsv", motifs=result.motifs),
        _methods(result),
    ]


def _overview(result: DiscoverResult) -> Table:
    rows: list[list[Cell]] = []
    for number, (motif, row) in enumerate(zip(result.motifs, result.discovered.itertuples(), strict=True), 1):
        whole = row.part_of.split("-")[0]
        likeness = {"known": shortened(row.like, 22), "part": f"part of motif {whole}"}.get(row.status, row.status)
        remarks = "\npalindrome" if row.palindrome else ""
        positions = _positions(result, result.sites[result.sites.motif_id == motif.id])
        shares = f"{row.share:.0%}\n{row.control_share:.0%}"
        rows.append([str(number), motif, likeness + remarks, positions, shares, probability(row.q_value)])
    columns = [Column("", 0.25), Column("Motif"), Column("What it is", 1.4), Column("Sites around the summit", 1.6)]
    return Table([*columns, Column("Yes\ncontrol", 0.55, right=True), Column("q-value", 0.65, right=True)], rows)


def _positions(result: DiscoverResult, sites: pd.DataFrame) -> Sparkline:
    """A histogram with a bin on the summit. More sites allow narrower bins."""
    yes = result.yes
    reach = max(np.quantile(np.maximum(yes.summits, yes.lengths - yes.summits), 0.75), 1)
    bins = int(np.clip(np.sqrt(len(sites)), FEWEST_BINS, MOST_BINS)) | 1
    half_width = max(round((2 * reach / bins - 1) / 2), 0)
    step = 2 * half_width + 1  # an odd number of whole bases, the same in every bin
    side = int(np.ceil(reach / step - 0.5))
    edges = step * np.arange(-side, side + 2) - step / 2
    counts, _ = np.histogram(sites.distance, edges)
    return Sparkline(np.repeat(edges, 2)[1:-1].clip(-reach, reach), np.repeat(counts, 2))


def _alignments(result: DiscoverResult) -> list[Block]:
    library = {motif.id: motif for motif in result.library}
    report: list[Block] = []
    shown = zip(result.motifs.motifs[:ALIGNMENTS_SHOWN], result.discovered.itertuples(), strict=False)
    for number, (motif, row) in enumerate(shown, 1):
        matches = result.matches[result.matches["query"] == motif.id]
        significant = matches[matches.is_alike | (matches.q_value <= MATCH_Q)]
        logos = [AlignedMotif(f"motif {number}\n{row.sites:,} sites", motif)]
        for match in (significant if len(significant) else matches.head(1)).itertuples():
            label = f"{match.name}\n{match.motif_id}\n{match.similarity:.2f}, {stated('q', match.q_value)}"
            logos.append(AlignedMotif(label, library[match.motif_id], match.offset, match.strand == "-"))
        titles = {
            "known": "with its best matches",
            "new": "is new; " + ("these match in part" if len(significant) else "the nearest motif is no match"),
            "part": "is a part of a stronger one, found where that one has no site",
            "repeat": "is a repeat",
        }
        report += [Heading(f"Motif {number} {titles[row.status]}"), AlignedLogos(f"motif-{number}", logos)]
    return [*report, Caption("Beside each known motif are its similarity to the found one, up to 1, and its q-value.")]


def _methods(result: DiscoverResult) -> Methods:
    enriched = (
        "beat the shuffles by more than unbound DNA does"
        if result.control.kind == "shuffles"
        else "be enriched by a logistic score test that allows for base composition"
    )
    return Methods(
        f"Motifs were sought in {len(result.yes):,} Yes sequences against {result.control.description}. Enriched "
        "words were refined into matrices of 6 to 30 positions, without regard to where their sites lie. A matrix had "
        f"either to {enriched}, with a weighted Bonferroni correction for all possible motifs, or to gather in the "
        "sequences' middles, with a correction for the matrices tried. Each motif's sites were erased before the next "
        "was sought. Motifs were matched with the library by the cosine of their centred frequencies, with p-values "
        "after Gupta et al. 2007, doi:10.1186/gb-2007-8-2-r24.",
        library=result.library,
        window=result.window,
        unused=["background"] if result.control.kind == "given" else [],
    )
