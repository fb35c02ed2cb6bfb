"""The report of Site enrichment."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from sitesift.analyses.enrich.analysis import EnrichResult
from sitesift.core.wording import examples, probability, shortened
from sitesift.report import frame
from sitesift.report.document import Cell, Column, Document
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


def draw(result: EnrichResult) -> Document:
    document, options, table = frame.begin("Site enrichment", result), result.options, result.enrichment
    leaders, shuffled = table.drop_duplicates("group"), "shuffles" in result.background
    effect, gc, cpg = document.axes(1.65, 3)
    _effects(effect, table, leaders, options.max_q)
    histograms(gc, {"Yes": 100 * result.yes.gc, "No": 100 * result.no.gc}, "GC content (%)")
    histograms(cpg, {"Yes": 100 * result.yes.cpg, "No": 100 * result.no.cpg}, "CpG per 100 bp")
    gc.set_title(f"GC: Yes {result.yes.gc.mean():.0%}, No {result.no.gc.mean():.0%}")
    cpg.set_title("CpG content")
    cpg.legend()
    document.caption(
        "Left: each motif, red if enriched. Middle and right: the two sets' composition. The q-values allow for any "
        "difference here; the published Yes/No ratios do not."
    )

    enriched = int((leaders.q_value <= options.max_q).sum())
    shown = leaders.head(int(np.clip(enriched, FEWEST_GROUPS, MOST_GROUPS)))
    more = f" (the first {len(shown)} of {enriched} enriched)" if enriched > len(shown) else ""
    document.heading(f"Groups of look-alike motifs{more}")
    _groups(document, result, shown)
    document.caption(
        "Each line is a group's best motif. Look-alikes bind the same sites, so sequence alone cannot tell which of "
        "their factors acts. Shares are of sequences with a site at the motif's chosen cut-off."
        + (REPEATS if shuffled else "")
    )
    if result.factors.log2_fold_change.notna().any():
        _factors(document, result.factors)

    shuffles = SHUFFLES if shuffled else ""
    frame.end(
        document,
        result,
        f"{len(result.yes.gc):,} Yes sequences were compared with {result.background}, for {len(table):,} motifs "
        f"({frame.library_name(result.motifs)}). Each sequence's affinity for a motif, from the log-odds scores of "
        "all its sites on both strands, was tested against the Yes label by a logistic score test that allows for "
        f"base composition and length, with a saddlepoint tail and Benjamini-Hochberg q-values. {shuffles}"
        "For the Yes/No ratio "
        f"of {options.count} ({{Koschmann}}), the {MODEL_NAMES[options.model]} cut-off was chosen to maximise "
        f"{CORRECTIONS[options.correction]}. Motifs were grouped by the cosine of their frequencies.",
        unused=("background",) if "No sequence" in result.background else (),
    )
    return document


def _effects(axes: Axes, table: pd.DataFrame, leaders: pd.DataFrame, max_q: float) -> None:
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


def _groups(document: Document, result: EnrichResult, leaders: pd.DataFrame) -> None:
    table, rows = result.enrichment, []
    for row in leaders.itertuples():
        members = table[(table.group == row.group) & (table.q_value <= result.options.max_q)]
        others = examples(members["name"][members["name"].str.upper() != row.name.upper()], 3)
        shares = f"{row.yes_sequences / len(result.yes.gc):.1%}\n{row.no_sequences / len(result.no.gc):.1%}"
        cells: list[Cell] = [f"{row.name}\n{row.motif_id}", result.motifs[row.Index], f"{row.family}\n{others}", shares]
        rows.append([*cells, f"{fixed(row.ratio)}\n{fixed(row.corrected_ratio)}", probability(row.q_value)])
    columns = [Column("Motif", 1.1), Column("Logo", 1.75), Column("Family\nEnriched look-alikes", 2.1)]
    columns += [Column("Yes\nNo", 0.55, True), Column("Ratio\ncorrected", 0.72, True), Column("q-value", 0.65, True)]
    document.table(columns, rows, row_height=0.36)


def _factors(document: Document, factors: pd.DataFrame) -> None:
    changed = factors[factors.padj < 0.05].head(FACTORS_LISTED)
    document.heading("Factors whose own expression changes")
    if changed.empty:
        document.paragraph("None of the factors behind the enriched motifs changes at padj < 0.05.")
        return
    columns = [Column("Factor", 1.2), Column("Motif group", 1.6), Column("Motif q-value", 1.1, True)]
    rows = [
        [row.gene, row.group, probability(row.q_value), fixed(row.log2_fold_change), probability(row.padj)]
        for row in changed.itertuples()
    ]
    document.table([*columns, Column("Own log2 fold change", 1.6, True), Column("Own padj", 0.9, True)], rows)
