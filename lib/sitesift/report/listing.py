"""A Listing as the data from which templates/listing.js draws its rows."""

import re
from base64 import b64encode
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from sitesift.core.motif import Motif
from sitesift.report.blocks import Listing

MOST_ROWS = 250_000  # a browser searches and sorts this many within a second or two
PROBABILITY = re.compile(r"(.*_)?(p|q|p_value|q_value|padj)")  # the names of such columns


class Packed(NamedTuple):
    data: dict[str, Any]  # for JSON
    motifs: list[Motif]  # those whose logos are needed; data["logos"] has each row's place in this list, or -1


def packed(listing: Listing) -> Packed:
    table = listing.table.head(MOST_ROWS)
    shown = {name: title for name, title in listing.columns.items() if table.empty or _has_values(table[name])}
    data: dict[str, Any] = {
        "rows": len(table),
        "columns": [{"title": title, **_column(table[name])} for name, title in shown.items()],
    }
    if listing.group:
        codes, groups = pd.factorize(table[listing.group].replace("", None))
        data["groups"] = codes.tolist()
        data["groupNames"] = [listing.group_names.get(group, str(group)) for group in groups]
        data["showsGroups"] = listing.group in listing.columns and not listing.group_names
    motifs = list({motif.id: motif for motif in listing.motifs}.values())
    if motifs:
        listed = set(table[listing.motif_column])
        motifs = [motif for motif in motifs if motif.id in listed]
        data["logos"] = pd.Index([motif.id for motif in motifs]).get_indexer(table[listing.motif_column]).tolist()
    return Packed(data, motifs)


def _has_values(column: pd.Series) -> bool:
    return bool((column.dropna().astype(object) != "").any())


def _column(column: pd.Series) -> dict[str, Any]:
    kind = pd.api.types.infer_dtype(column)
    if kind not in ("integer", "floating", "mixed-integer-float"):
        codes, distinct = pd.factorize(column.map({True: "yes", False: "no"}) if kind == "boolean" else column)
        return {"kind": "text", "texts": list(map(str, distinct.tolist())), "codes": codes.tolist()}
    # Numbers go as bytes, which costs no time to format and keeps NaN, infinity and the smallest p-values.
    numbers = column.astype("Float64").to_numpy("<f8", na_value=np.nan)
    is_probability = kind != "integer" and PROBABILITY.fullmatch(str(column.name))
    return {"kind": "probability" if is_probability else "number", "values": b64encode(numbers.tobytes()).decode()}
