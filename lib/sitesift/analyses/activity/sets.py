"""Several named inputs as one."""

import re
from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
import pandas as pd

from sitesift.core.conditions import Conditions, distinct_rows
from sitesift.core.errors import InputError, OptionError
from sitesift.core.genes import GeneList
from sitesift.core.regions import Regions
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import examples, listed

Sets: TypeAlias = Mapping[str, Regions | SequenceSet | GeneList | Conditions]


def as_table(sets: Sets) -> Conditions | dict[str, Regions | SequenceSet]:
    """Gene lists, or tables of fold changes, joined in one table. Peaks and sequences stay sets."""
    if not sets:
        raise OptionError("there are no sets to compare.")
    lists = {name: one for name, one in sets.items() if isinstance(one, GeneList)}
    tables = {name: one for name, one in sets.items() if isinstance(one, Conditions)}
    dna = {name: one for name, one in sets.items() if isinstance(one, Regions | SequenceSet)}
    kinds: dict[str, Mapping] = {"gene lists": lists, "fold changes": tables, "peaks or sequences": dna}
    if len(held := [f"{kind} ({examples(names)})" for kind, names in kinds.items() if names]) > 1:
        raise InputError(f"the sets must be of one kind, but there are {listed(held)}.")
    return dna or _joined(tables or {name: _labelled_genes(one) for name, one in lists.items()})


def _labelled_genes(genes: GeneList) -> Conditions:
    rows = pd.DataFrame({"gene": genes.entries, "symbol": ""})
    return Conditions(rows, pd.DataFrame({"": np.ones(len(rows))}), "label", genes.source, genes.notices, True)


def _joined(tables: Mapping[str, Conditions]) -> Conditions:
    rows, which = distinct_rows(pd.concat([table.rows for table in tables.values()], ignore_index=True))
    ends = np.cumsum([len(table.rows) for table in tables.values()])
    parts = []
    for (name, table), own in zip(tables.items(), np.split(which, ends[:-1]), strict=True):
        names = [name] if table.values.shape[1] == 1 else [f"{name} {column}" for column in table.values]
        values = table.values.set_axis(names, axis=1).groupby(own).mean()
        parts.append(values.reindex(rows.index, fill_value=0 if table.is_selection else np.nan))
    return Conditions(
        rows,
        pd.concat(parts, axis=1),
        measure=next(iter(tables.values())).measure,
        source=examples(table.source for table in tables.values()),
        notices=set_notices({name: table.notices for name, table in tables.items()}),
        is_selection=all(table.is_selection for table in tables.values()),
    )


def set_notices(notices: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
    """Each kind of notice once, as its first set has it, with the other sets that have it too."""
    kinds: dict[str, dict[str, str]] = {}
    for name, own in notices.items():
        for notice in own:
            kinds.setdefault(re.sub(r"\d[\d,]*|: .*|s\b", "", notice), {})[name] = notice
    merged = []
    for kind in kinds.values():
        first, *others = kind
        merged.append(f"{first}: {kind[first]}" + (f" Likewise {examples(others)}." if others else ""))
    return tuple(merged)
