"""The report of Site enrichment."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from sitesift.analyses.enrich.analysis import EnrichResult
from sitesift.core.wording import examples, probability, shortened
from sitesift.report.blocks import (
    Back,
    Block,
    Caption,
    Cell,
    Column,
    Heading,
    Listing,
    Methods,
    Paragraph,
    Plot,
    Table,
    Title,
)
from sitesift.report.plots import histograms, label_points
from sitesift.report.style import LIGHT, RED, fixed
from sitesift.scan.models import MODEL_NAMES

MOST_GROUPS, FEWEST_GROUPS, FACTORS_LISTED = 30, 5, 25
SHUFFLES = (
    "In windows of one length, sites near the centre were also tried with more weight, and in a large library z-scores "
    "were measured against its bulk. "
)
REPEATS = (
    " Any real DNA has more repeats than its shuffles, so lower lines may be motifs of repeats such as Alu. "
    "A No set or the genome background rules that out."
)
CORRECTIONS = {
    "lognormal": "the lower end of the ratio's log-normal 99% interval",
    "beta_quantile": "the ratio's Beta-quantile bound",
    "beta_ratio": "the 1% quantile of a ratio of Beta variables ({Stegmaier})",
    "none": "the raw ratio",
}


def blocks(result: EnrichResult) -> list[Block]:
    table = result.enrichment
    max_q = result.options.max_q
    leaders = table.drop_duplicates("group")
    enriched = int((leaders.q_value <= max_q).sum())
    shown = leaders.head(int(np.clip(enriched, FEWEST_GROUPS, MOST_GROUPS)))
    more = f" (the first {len(shown)} of {enriched} enriched)" if enriched > len(shown) else ""
    columns = {"name": "Motif", "motif_id": "Id", "family": "Family", "ratio": "Yes/No ratio"}
    columns |= {"z": "z", "q_value": "q-value"}
    return [
        Title("Site enrichment"),
        Heading(f"Groups of look-alike motifs{more}"),
        _groups(result, shown),
        Caption(
            "Each line is a group's best motif. Look-alikes bind the same sites, so sequence alone cannot tell which "
            "of their factors acts. Shares are of sequences with a site at the motif's chosen cut-off."
            + (REPEATS if "shuffles" in result.background else "")
        ),
        Plot("effects", partial(_effects, table, leaders, max_q), columns=2, height=1.9),
        Caption("Each motif, red if enriched."),
        *_factors(result.factors),
        Listing("All motifs", table, columns, file="enrichment.tsv", motifs=result.motifs, group="group"),
        Back(
            [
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
    shuffles = SHUFFLES if "shuffles" in result.background else ""
    return Methods(
        f"{len(result.yes.gc):,} Yes sequences were compared with {result.background}. "
        "Each sequence's affinity for a motif, from the log-odds scores of "
        "all its sites on both strands, was tested against the Yes label by a logistic score test that allows for "
        f"base composition and length, with a saddlepoint tail and Benjamini-Hochberg q-values. {shuffles}"
        "For the Yes/No ratio "
        f"of {options.count} ({{Koschmann}}), the {MODEL_NAMES[options.model]} cut-off was chosen to maximise "
        f"{CORRECTIONS[options.correction]}. Motifs were grouped by the cosine of their frequencies.",
        unused=("background",) if "No sequence" in result.background else (),
        library=result.motifs,
    )


def _effects(table: pd.DataFrame, leaders: pd.DataFrame, max_q: float, axes: Axes) -> None:
    # Half a site more in each set keeps the ratio finite where one has none.
    half = {
        side: 0.5 * table[f"{side}_sites_per_kb"].sum() / max(table[f"{side}_sites"].sum(), 1) for side in ("yes", "no")
    }
    pseudo = max(*half.values(), 1e-9)
    x, y = np.log2((table.yes_sites_per_kb + pseudo) / (table.no_sites_per_kb + pseudo)), table.z.fillna(0)
    for rows, colour in ((table.q_value > max_q, LIGHT), (table.q_value <= max_q, RED)):
        axes.plot(x[rows], y[rows], "o", color=colour, markersize=2.2, markeredgewidth=0)
    axes.set(xlabel="log2 Yes/No ratio of sites", ylabel="Adjusted z", title="Effect and significance")
    axes.locator_params(nbins=4)
    top = leaders[leaders.q_value <= max_q].head(5)
    label_points(axes, {shortened(name, 14): (x[index], y[index]) for index, name in top["name"].items()})


def _groups(result: EnrichResult, leaders: pd.DataFrame) -> Table:
    table, rows = result.enrichment, []
    for row in leaders.itertuples():
        members = table[(table.group == row.group) & (table.q_value <= result.options.max_q)]
        others = examples(members["name"][members["name"].str.upper() != row.name.upper()], 3)
        shares = f"{row.yes_sequences / len(result.yes.gc):.1%}\n{row.no_sequences / len(result.no.gc):.1%}"
        cells: list[Cell] = [f"{row.name}\n{row.motif_id}", result.motifs[row.Index], f"{row.family}\n{others}", shares]
        rows.append([*cells, f"{fixed(row.ratio)}\n{fixed(row.corrected_ratio)}", probability(row.q_value)])
    columns = [Column("Motif", 1.1), Column("Logo", 1.75), Column("Family\nEnriched look-alikes", 2.1)]
    columns += [Column("Yes\nNo", 0.55, True), Column("Ratio\ncorrected", 0.72, True), Column("q-value", 0.65, True)]
    return Table(columns, rows)


def _factors(factors: pd.DataFrame) -> list[Block]:
    if factors.log2_fold_change.isna().all():
        return []
    changed = factors[factors.padj < 0.05].head(FACTORS_LISTED)
    heading = Heading("Factors whose own expression changes")
    if changed.empty:
        return [heading, Paragraph("None of the factors behind the enriched motifs changes at padj < 0.05.")]
    columns = [Column("Factor", 1.2), Column("Motif group", 1.6), Column("Motif q-value", 1.1, True)]
    rows = [
        [row.gene, row.group, probability(row.q_value), fixed(row.log2_fold_change), probability(row.padj)]
        for row in changed.itertuples()
    ]
    columns += [Column("Own log2 fold change", 1.6, True), Column("Own padj", 0.9, True)]
    return [heading, Table(columns, rows)]
