"""How each of the annotation's genes responds in an expression table."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sitesift.analyses.annotate.options import AnnotateOptions
from sitesift.core.changes import ChangeOptions
from sitesift.core.genes import Annotation, Expression
from sitesift.core.wording import counted, examples
from sitesift.genes.ids import match_genes, unmatched_notices

UP, DOWN, UNCHANGED = "up", "down", "unchanged"


@dataclass(frozen=True)
class Responses:
    table: pd.DataFrame  # the annotation's rows: log2_fold_change, padj, mean_expression, response (or empty)
    notices: tuple[str, ...]


def responses(expression: Expression, annotation: Annotation, options: AnnotateOptions) -> Responses:
    entries = match_genes(expression.table.rename(columns={"gene": "entry"}), annotation, expression.source)
    entries = entries.sort_values(["padj", "entry", "log2_fold_change"])
    unmatched = entries.row < 0
    repeated = ~unmatched & entries.row.duplicated()
    notices = [*expression.notices, *unmatched_notices(entries, annotation)]
    if repeated.any():
        amount = counted(repeated.sum(), "row")
        notices.append(
            f"Left out {amount} of genes that have a more significant one: {examples(entries.entry[repeated])}."
        )

    by_gene = entries[~unmatched & ~repeated].set_index("row")
    table = by_gene.reindex(index=range(len(annotation.table)), columns=["log2_fold_change", "padj", "mean_expression"])
    rule = ChangeOptions(direction="both", max_padj=options.max_padj, min_log2_fold_change=options.min_log2_fold_change)
    changed = rule.changed(table)
    kinds = [changed & (table.log2_fold_change > 0), changed, rule.unchanged(table)]
    return Responses(table.assign(response=np.select(kinds, [UP, DOWN, UNCHANGED], "")), tuple(notices))
