"""The report of Site enrichment."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from sitesift.analyses.enrich.analysis import EnrichResult
from sitesift.analyses.enrich.factors_report import factor_blocks, factor_methods
from sitesift.core.wording import examples, probability
from sitesift.regions.flanks import GAP
from sitesift.report.blocks import (
    Back,
    Block,
    Caption,
    Cell,
    Column,
    Heading,
    Listing,
    Methods,
    Plot,
    Table,
    Title,
)
from sitesift.report.plots import histograms
from sitesift.report.style import BLUE, LIGHT, RED, fixed
from sitesift.scan.models import MODEL_NAMES

MOST_SIGNALS, NEAREST, MEMBERS_DRAWN = 20, 3, 6
CONTROLS = {
    "given": "",
    "flanks": f"The flanks lie at least {GAP} bp from their windows, and touch no region. ",
    "genome": "The windows were drawn at random from bins of 2.5% GC. ",
    "shuffles": "A motif had to beat the shuffles by more than unbound genomic DNA does, or to gather in the "
    "sequences' middles rather than at their ends. ",
}
CORRECTIONS = {
    "lognormal": "the lower end of the ratio's log-normal 99% interval",
    "beta_quantile": "the ratio's Beta-quantile bound",
    "beta_ratio": "the 1% quantile of a ratio of Beta variables ({Stegmaier})",
    "none": "the raw ratio",
}


def blocks(result: EnrichResult) -> list[Block]:
    table = result.enrichment
    if table.empty:
        return [Title("Site enrichment"), Methods("No motif was tested.", unused=[*vars(result.options), "genome"])]
    columns = {"name": "Motif", "motif_id": "Id", "family": "Family", "independent": "Independent"}
    columns |= {"yes_share": "Yes share", "no_share": "Control share", "effect": "Effect", "z": "z"}
    columns |= {"q_value": "q-value", **({"depletion_q": "Depletion q"} if result.control.kind == "given" else {})}
    return [
        Title("Site enrichment"),
        *_findings(result),
        *factor_blocks(result.factors),
        *_first_group(result),
        Listing("All motifs", table, columns, file="enrichment.tsv", motifs=result.motifs, group="group"),
        Back(
            [
                Heading("All motifs' effects"),
                Plot("effects", partial(_effects, result), columns=2, height=1.9),
                Heading("The two sets' composition"),
                Plot("composition", partial(_composition, result), panels=2),
                Caption("The q-values allow for any difference here; the published Yes/No ratios do not."),
            ]
        ),
        _methods(result),
    ]


def _composition(result: EnrichResult, gc: Axes, cpg: Axes) -> None:
    histograms(gc, {"Yes": 100 * result.yes.gc, "No": 100 * result.no.gc}, "GC content (%)")
    histograms(cpg, {"Yes": 100 * result.yes.cpg, "No": 100 * result.no.cpg}, "CpG per 100 bp")
    gc.set_title(f"GC: Yes {result.yes.gc.mean():.0%}, No {result.no.gc.mean():.0%}")
    cpg.set_title("CpG content")


def _methods(result: EnrichResult) -> Methods:
    options = result.options
    kind = result.control.kind
    once = "Overlapping sequences" if options.keep_repeats else "Overlapping and near-identical sequences"
    masked = " Tandem repeats and further copies of other repeats were masked."
    unused = ["background"] if kind == "given" else []
    unused += [] if kind in ("genome", "shuffles") else ["seed"]
    unused += [] if len(result.profile.entries) else ["profile_cutoff"]
    return Methods(
        f"{len(result.yes.gc):,} Yes sequences were compared with {result.background}. {CONTROLS[kind]}"
        f"{once} were counted once.{masked if kind == 'shuffles' and not options.keep_repeats else ''} "
        "Each sequence's affinity for a motif, from the log-odds scores of all its sites on both strands, was tested "
        "against the Yes label by a logistic score test that allows for base composition and length, with a "
        "saddlepoint tail and Benjamini-Hochberg q-values. Independent signals were found in turn, each as the "
        "strongest motif that stayed significant after masking the sites of those before it. For the Yes/No ratio "
        f"of {options.count} ({{Koschmann}}), the {MODEL_NAMES[options.model]} cut-off was chosen to maximise "
        f"{CORRECTIONS[options.correction]}. Motifs were grouped by the cosine of their frequencies."
        + factor_methods(result.factors),
        unused=unused,
        window=result.window,
        library=result.motifs,
    )


def _effects(result: EnrichResult, axes: Axes) -> None:
    table, max_q = result.enrichment, result.options.max_q
    enriched, depleted = table.q_value <= max_q, table.depletion_q <= max_q
    kinds = {"Neither": (~enriched & ~depleted, LIGHT), "Enriched": (enriched, RED), "Depleted": (depleted, BLUE)}
    for label, (rows, colour) in kinds.items():
        if rows.any():
            axes.plot(table.effect[rows], table.z[rows], "o", color=colour, markersize=2.2, mew=0, label=label)
    axes.set(xlabel="Effect (log2 of the affinity, Yes over control)", ylabel="Adjusted z")
    axes.locator_params(nbins=4)


def _findings(result: EnrichResult) -> list[Block]:
    table, max_q = result.enrichment, result.options.max_q
    if result.signals.empty:
        nearest = table.sort_values("p_value", kind="stable").drop_duplicates("group").head(NEAREST)
        heading = "The nearest motifs, none of them a finding"
        section: list[Block] = [Heading(heading), _groups(result, nearest, "q_value")]
    else:
        shown = result.signals.head(MOST_SIGNALS)
        more = f" (the first {len(shown)} of {len(result.signals)})" if len(shown) < len(result.signals) else ""
        explained = int(((table.q_value <= max_q) & ~table.independent & ~table.repeat).sum())
        section = [
            Heading(f"Independent signals{more}"),
            _groups(result, shown, "q_value"),
            Caption(
                "Each line is a group of look-alike motifs that stays enriched when the sites of the lines above it "
                "are masked. Its factors bind the same sites. Shares are of sequences with a site, and the effect is "
                "the log2 ratio of affinities at equal base composition."
                + (f" Another {explained:,} enriched motifs rest on these same sites." if explained > 1 else "")
            ),
        ]
    if len(result.depleted):
        section += [Heading("Signals of the No set"), _groups(result, result.depleted[:MOST_SIGNALS], "depletion_q")]
    return section


def _groups(result: EnrichResult, leaders: pd.DataFrame, q_column: str) -> Table:
    table = result.enrichment.sort_values(q_column, kind="stable")
    rows: list[list[Cell]] = []
    for index, row in leaders.iterrows():
        members = table["name"][(table.group == row.group) & (table[q_column] <= result.options.max_q)]
        about = f"{row.group}\n{examples([row['name'], *members], 4)}"
        shares = f"{row.yes_share:.0%}\n{row.no_share:.0%}"
        matrix = f"{row['name']}\n{row.motif_id}"
        rows.append([about, result.motifs[index], matrix, shares, fixed(row.effect), probability(row[q_column])])
    columns = [Column("Group\nMembers"), Column("Logo", 1.7), Column("Best matrix", 1.05)]
    columns += [Column("Yes\nControl", 0.6, True), Column("Effect", 0.5, True), Column("q-value", 0.65, True)]
    return Table(columns, rows)


def _first_group(result: EnrichResult) -> list[Block]:
    if result.signals.empty:
        return []
    table, group = result.enrichment, result.signals.group.iloc[0]
    members = table[(table.group == group) & table.independent].drop_duplicates("name").head(MEMBERS_DRAWN)
    if len(members) < 2:
        return []
    rows: list[list[Cell]] = [
        [f"{row.name}\n{row.motif_id}", result.motifs[row.Index], row.family, fixed(row.z, 1)]
        for row in members.itertuples()
    ]
    columns = [Column("Motif", 1.3), Column("Logo", 2), Column("Family"), Column("z", 0.6, True)]
    return [Heading(f"The best motifs of the {group} group"), Table(columns, rows)]
