"""The report of Motif comparison."""

import pandas as pd

from sitesift.analyses.compare.analysis import NO_MATCH, CompareResult
from sitesift.core.wording import counted, examples, probability, stated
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
    Table,
    Title,
)

ROWS_SHOWN = 12
ALIGNMENTS_SHOWN = 6
LOGOS_ALIGNED = 3  # under each query or representative
MATCHES_LISTED = 3  # of each query in report.html, where there are too many to list them all
MOST_LISTED = 3000


def blocks(result: CompareResult) -> list[Block]:
    report: list[Block] = [Title("Motif comparison")]
    if not result.against_itself:
        report += _matches(result)
    if result.against_itself or len(result.nonredundant) < len(result.queries):
        report += _groups(result)
    return [*report, _methods(result)]


def _matches(result: CompareResult) -> list[Block]:
    library = {motif.id: motif for motif in result.motifs}
    report = _best_matches(result) if len(result.queries) > 1 else []
    for number, query in enumerate(result.queries.motifs[:ALIGNMENTS_SHOWN], 1):
        own = result.matches[result.matches["query"] == query.id]
        rows = [AlignedMotif("query", query)]
        for match in own.head(LOGOS_ALIGNED).itertuples():
            label = f"{match.name}\n{match.motif_id}\n{match.similarity:.2f}, {stated('q', match.q_value)}"
            rows.append(AlignedMotif(label, library[match.motif_id], match.offset, match.strand == "-"))
        significant = int((own.relation != NO_MATCH).sum())
        amount = counted(significant, "match", "matches") if significant else "no match, but this is the nearest"
        report += [Heading(f"{query.label}: {amount}"), AlignedLogos(f"match-{number}", rows)]
        if significant > LOGOS_ALIGNED:
            report.append(Caption(f"Next come {examples(own['name'].iloc[LOGOS_ALIGNED:], 10)}."))
    report.append(
        Caption(
            "Beside each logo are its similarity to the query, from 0 to 1, and its q-value. Related factors have "
            "look-alike motifs, so a match names a family, and not the one factor that binds."
        )
    )

    listed = result.matches
    title = "All matches"
    if len(listed) > MOST_LISTED:
        each = min(max(MOST_LISTED // len(result.queries), 1), MATCHES_LISTED)
        listed = listed.groupby("query").head(each)
        title = f"Each query's first {counted(each, 'match', 'matches')}"
    columns = {"query_name": "Query", "name": "Match", "motif_id": "Id", "family": "Family", "relation": "Relation"}
    columns |= {"similarity": "Similarity", "q_value": "q-value"}
    labels = {motif.id: motif.label for motif in result.queries}
    listing = Listing(
        title, listed, columns, file="matches.tsv", motifs=result.motifs.motifs, group="query", group_names=labels
    )
    return [*report, listing]


def _best_matches(result: CompareResult) -> list[Block]:
    rows: list[list[Cell]] = []
    for query, match in zip(result.queries.motifs[:ROWS_SHOWN], result.best.itertuples(), strict=False):
        label = query.id if query.name in query.id else f"{query.name}\n{query.id}"
        nearest = f"{match.name}\n{match.motif_id}"
        rows.append([label, query, nearest, match.relation, f"{match.similarity:.2f}", probability(match.q_value)])
    columns = [Column("Query"), Column("Logo", 2.0), Column("Best match", 1.2), Column("Relation", 0.95)]
    columns += [Column("Similarity", 0.7, right=True), Column("q-value", 0.65, right=True)]
    shown = f"The first {ROWS_SHOWN} of {len(result.queries):,} queries. " if len(result.queries) > ROWS_SHOWN else ""
    caption = (
        f"{shown}A look-alike has a similarity of {result.options.min_similarity:g} or more. A partial match is "
        "significant but less similar, as when one motif is a piece of the other."
    )
    return [Table(columns, rows), Caption(caption)]


def _groups(result: CompareResult) -> list[Block]:
    motifs = {motif.id: motif for motif in result.queries}
    groups = [members for _, members in result.groups.groupby("group", sort=False) if len(members) > 1]
    report: list[Block] = []
    if groups:
        rows: list[list[Cell]] = [
            [one.group.iloc[0], motifs[one.representative.iloc[0]], f"{len(one):,}", examples(one["name"], 4)]
            for one in groups[:ROWS_SHOWN]
        ]
        columns = [Column("Group", 1.65), Column("Representative", 1.9), Column("Motifs", 0.55), Column("Members")]
        report += [Heading("The largest groups of look-alikes"), Table(columns, rows)]
    if result.against_itself:
        for number, members in enumerate(groups[:ALIGNMENTS_SHOWN], 1):
            logos = [
                AlignedMotif(
                    f"{row.name}\n{row.motif_id}\n{row.similarity:.2f}",
                    motifs[row.motif_id],
                    row.offset,
                    row.strand == "-",
                )
                for row in _spread(members).itertuples()
            ]
            heading = Heading(f"{members.group.iloc[0]}: from the representative to the least similar member")
            report += [heading, AlignedLogos(f"group-{number}", logos)]
    titles = {"name": "Motif", "motif_id": "Id", "family": "Family", "group": "Group", "similarity": "Similarity"}
    listing = Listing(
        "All groups", result.groups, titles, file="groups.tsv", motifs=result.queries.motifs, group="group"
    )
    return [*report, listing]


def _spread(members: pd.DataFrame) -> pd.DataFrame:
    """A group's first and last members, and some evenly between them."""
    steps = {round(step * (len(members) - 1) / LOGOS_ALIGNED) for step in range(LOGOS_ALIGNED + 1)}
    return members.iloc[sorted(steps)]


def _methods(result: CompareResult) -> Methods:
    return Methods(
        f"Each query ({len(result.queries):,} in all) was aligned with every motif of the library, at the offset and "
        "strand with the greatest cosine of their centred frequencies. An alignment's p-value is the chance that a "
        "motif of the same width, made of positions drawn from the library, scores as high at any offset and strand "
        "(after Gupta et al. 2007, doi:10.1186/gb-2007-8-2-r24). P-values were adjusted for each query by Benjamini "
        "and Hochberg's method. Queries were grouped around those with the most look-alikes.",
        library=result.motifs,
        unused=["seed"],
    )
