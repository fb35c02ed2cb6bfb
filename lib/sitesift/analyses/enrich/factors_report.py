"""The part of Site enrichment's report that names the factors."""

import pandas as pd

from sitesift.core.wording import probability
from sitesift.report.blocks import Block, Caption, Column, Heading, Listing, Table
from sitesift.report.style import fixed

SHOWN = 10
LISTED = {
    **{"gene": "Factor", "group": "Motif group", "score": "Score", "q_value": "q-value", "motif_z": "Motif z"},
    **{"targets_z": "Targets z", "log2_fold_change": "Own log2 fold change", "direction": "Direction"},
}


def factor_blocks(factors: pd.DataFrame) -> list[Block]:
    """Motifs alone tell nothing that the groups have not told, so the table needs regulons or expression."""
    shown = factors[factors.significant.astype(bool)].head(SHOWN)
    if shown.empty:
        return []
    listing = Listing("All factors", factors, LISTED, file="factors.tsv")
    cells = {Column("Factor", 0.95): shown.gene, Column("Motif group"): shown.group.replace("", "no motif")}
    cells[Column("Motif z", 0.6, True)] = shown.motif_z.map(_z)
    has_targets, has_expression = shown.targets_z.notna().any(), shown.expression_z.notna().any()
    if has_targets:
        counts = shown.targets_in_yes.astype(str) + " of " + shown.known_targets.astype(str)
        cells[Column("Known targets\nin Yes", 0.95, True)] = counts.where(shown.known_targets > 0, "-")
        cells[Column("Targets z", 0.7, True)] = shown.targets_z.map(_z)
    if has_expression:
        changes = shown.log2_fold_change.map(_z) + shown.padj.map(lambda padj: " *" if padj < 0.05 else "  ")
        cells[Column("Own log2\nfold change", 0.95, True)] = changes.where(shown.expressed, "not expressed")
    if not has_targets and not has_expression:
        return [listing]
    cells[Column("Score", 0.5, True)] = shown.score.map(_z)
    cells[Column("q-value", 0.7, True)] = shown.q_value.map(probability)
    return [
        Heading("The likeliest factors"),
        Table(list(cells), list(zip(*cells.values(), strict=True))),
        Caption(
            "A motif names a family, and the other columns tell its members apart. The score adds them up."
            + (" A star marks a change at adjusted p < 0.05." if has_expression else "")
        ),
        listing,
    ]


def factor_methods(factors: pd.DataFrame) -> str:
    text = ""
    if factors.targets_z.notna().any():
        text += (
            " Being a factor's known target was tested likewise, allowing also for each gene's number of known "
            "regulators, and its z was added to that of the factor's best motif."
        )
    if factors.expression_z.notna().any():
        text += " A factor's own change added to its score, and factors that were not expressed were ranked last."
    return text


def _z(value: float) -> str:
    return "-" if pd.isna(value) else fixed(value, 1)
