"""Regulons: the tables of CollecTRI, DoRothEA and TRRUST, GMT, or the transcriptional rows of a network."""

import re

import numpy as np
import pandas as pd

from sitesift.core import limits
from sitesift.core.regulons import Regulons
from sitesift.core.wording import counted
from sitesift.formats.columns import Columns, read_table
from sitesift.formats.files import PathLike
from sitesift.formats.layouts import REGULONS
from sitesift.formats.network import evidence_rows, sif_edges, sign_of
from sitesift.formats.table import Table, number


def read_regulons(path: PathLike, *, columns: Columns | None = None) -> Regulons:
    """Each factor's known targets, with the sign of its effect where the file gives one."""
    table = read_table(path, REGULONS, columns)
    if not len(table):
        raise table.error("there are no factors with targets in this file.")
    limits.refuse_past(limits.NETWORK_EDGES, len(table), "rows", table.source)
    if not table.columns and not table.header and all(len(row) == 3 for _, row in table.rows):
        table, _ = sif_edges(table)
    rows = _pairs(table) if table.columns or table.header else _sets(table)
    notices = list(table.notices)
    for reason, left_out in rows.groupby("left_out"):
        if reason:
            notices.append(f"Left out {counted(len(left_out), 'regulon row')} {reason}.")
    rows = rows[rows.left_out == ""]
    if rows.empty:
        raise table.error(f"there are no factors with targets in this file. {' '.join(notices)}".strip())
    signs = rows.sign.groupby([rows.source.str.upper().rename("factor"), rows.target.str.upper()])
    return Regulons(np.sign(signs.min() + signs.max()).reset_index(), table.source, tuple(notices))


def _pairs(table: Table) -> pd.DataFrame:
    """Source, target, sign, and the reason why a row is left out."""
    is_doubtful = pd.Series(table.optional("confidence"), dtype=object).str.upper().isin(["D", "E"])
    rows = evidence_rows(table)
    is_transcription = rows.transcriptional & ~rows.mechanism.str.contains(r"post[ _-]transcriptional|mirna")
    is_mixed = is_transcription.any() or table.has("mechanism")
    reasons = {
        "without two names": (rows.source == "") | (rows.target == ""),
        "of other than transcriptional regulation": is_mixed & ~is_transcription,
        "without a direction": ~rows.directed,
        "of DoRothEA's low confidence (D and E)": is_doubtful.reindex(rows.index, fill_value=False),
    }
    return rows.assign(left_out=np.select(list(reasons.values()), list(reasons), ""))


def _sets(table: Table) -> pd.DataFrame:
    """The same from pairs, or from rows of a factor, GMT's description or SIF's one-word relation, and targets."""
    rows = [row for _, row in table.rows]
    if all(len(row) <= 2 for row in rows):
        rows = [(row[0], "", *row[1:]) for row in rows]
    cells = [cell for row in rows for cell in row[2:]]
    if any(number(cell) is not None and not cell.isalnum() for cell in cells) or not cells:
        raise table.lacks("this is neither GMT nor a known table of factors and targets", "source", "target")
    limits.refuse_past(limits.NETWORK_EDGES, len(cells), "targets", table.source)
    pairs = [
        # Collections name a set STAT1_TARGET_GENES or "STAT1 human", and Enrichr writes a gene as IRF1,1.0.
        (re.split(r"[_\s]", name)[0], target.partition(",")[0], sign_of(relation) * relation.isalpha(), "")
        for name, relation, *targets in (row for row in rows if len(row) > 2)
        for target in targets
        if target
    ]
    empty = [(row[0], "", 0, "without targets") for row in rows if len(row) <= 2]
    return pd.DataFrame([*pairs, *empty], columns=["source", "target", "sign", "left_out"])
