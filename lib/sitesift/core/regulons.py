"""Factors' known target genes."""

from dataclasses import dataclass

import pandas as pd

from sitesift.core.brief import Brief


@dataclass(frozen=True, eq=False)
class Regulons(Brief):
    """`table` has each pair once, sorted: factor and target in upper case, and sign (1, -1, or 0 if unknown)."""

    table: pd.DataFrame
    source: str = "regulons"
    notices: tuple[str, ...] = ()
