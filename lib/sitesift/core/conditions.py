"""Regions or genes with a label or a value for each of several conditions."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
import pandas as pd

from sitesift.core.brief import Brief

# label: 1 for the members of a set or cluster, else 0. change: log2 fold changes. value: numbers of no stated kind.
# level: the amounts in several samples. strength: an amount of which only the order counts.
Measure: TypeAlias = Literal["label", "change", "value", "level", "strength"]


@dataclass(frozen=True, eq=False)
class Conditions(Brief):
    """`rows` has either the columns gene and symbol, or those of `Regions.table`. `values` has the same rows."""

    rows: pd.DataFrame
    values: pd.DataFrame  # a column for each condition; NaN where nothing was measured
    measure: Measure = "value"
    source: str = "table"
    notices: tuple[str, ...] = ()
    is_selection: bool = False  # only the members or the changed genes are listed, so all other genes count as 0

    @property
    def of_genes(self) -> bool:
        return "gene" in self.rows


def distinct_rows(rows: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray]:
    """Each gene or region once, sorted, and where among those each row is."""
    identity = ["gene", "symbol"] if "gene" in rows else ["chrom", "summit", "start", "end"]
    distinct = rows.sort_values([*identity, *rows.columns.drop(identity)]).drop_duplicates(identity, ignore_index=True)
    return distinct, rows.groupby(identity).ngroup().to_numpy()
