"""Every entry of a table or of gene lists: the gene that it means, and the set that it belongs to."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sitesift.core.changes import ChangeOptions
from sitesift.core.errors import InputError
from sitesift.core.genes import Annotation, Expression, GeneList
from sitesift.core.wording import counted, examples
from sitesift.genes.ids import AMBIGUOUS, UNMATCHED, date_notices, match_genes

YES, NO, NEITHER = "yes", "no", "neither"
UP, DOWN = "up", "down"


@dataclass(frozen=True)
class Entries:
    """`table` has the columns of genes.tsv, and each gene's `row` in the annotation (-1 if it has none)."""

    table: pd.DataFrame
    notices: tuple[str, ...]


def all_entries(
    genes: Expression | GeneList, no_genes: GeneList | None, annotation: Annotation, rule: ChangeOptions, length: int
) -> Entries:
    """`length` is that of a promoter."""
    entries = _from_table(genes, rule) if isinstance(genes, Expression) else _from_list(genes, YES)
    entries = match_genes(entries, annotation, genes.source)
    if no_genes:
        entries["set"] = entries["set"].replace(NO, NEITHER)
        entries = pd.concat([entries, match_genes(_from_list(no_genes, NO), annotation, no_genes.source)])
    notices = (*genes.notices, *(no_genes.notices if no_genes else ()), *annotation.notices, *_unmatched(entries))
    if isinstance(genes, GeneList) and not no_genes:
        # A gene whose symbol was listed but is ambiguous may be a Yes gene.
        doubtful = annotation.table.symbol.str.upper().isin(entries.entry[entries.row < 0].str.upper())
        others = np.setdiff1d(annotation.table.index[~doubtful], entries.row)
        unlisted = pd.DataFrame({"row": others, "set": NO, "entry": "", "matched_by": "not listed"})
        entries = pd.concat([entries, unlisted])
    settled = _each_promoter_once(entries, annotation, length)
    return replace(settled, notices=(*notices, *settled.notices))


def _from_table(expression: Expression, rule: ChangeOptions) -> pd.DataFrame:
    table = expression.table.rename(columns={"gene": "entry"})
    is_yes = rule.changed(table)
    is_no = rule.unchanged(table)
    return table.assign(
        set=np.select([is_yes, is_no], [YES, NO], NEITHER),
        change=np.select([replace(rule, direction=way).changed(table) for way in ("up", "down")], [UP, DOWN], ""),
        note=np.select([table.padj.isna(), ~is_yes & ~is_no], ["untested", "neither Yes nor unchanged"], ""),
    )


def _from_list(genes: GeneList, side: str) -> pd.DataFrame:
    if not genes.entries:
        raise InputError("there are no genes in this list.", genes.source)
    unknown = {"symbol": "", "log2_fold_change": np.nan, "padj": np.nan, "note": "", "change": ""}
    return pd.DataFrame({"entry": genes.entries, "set": side, **unknown})


def _unmatched(entries: pd.DataFrame) -> list[str]:
    notices = []
    for way, words in ((UNMATCHED, "no gene"), (AMBIGUOUS, "several genes")):
        failed = entries[entries.matched_by == way].sort_values(["set", "entry"], ascending=[False, True])
        if len(failed):
            regulated = f"{(failed['set'] == YES).sum():,} of them Yes"
            amount = counted(len(failed), "entry", "entries")
            notices.append(f"Left out {amount} matching {words} ({regulated}): {examples(failed.entry)}.")
    return [*notices, *date_notices(entries.entry[entries.row < 0])]


def _each_promoter_once(entries: pd.DataFrame, annotation: Annotation, length: int) -> Entries:
    """Each gene, and each transcription start, stays in one set at most: Yes, then the other direction, then No."""
    known = annotation.table.reindex(entries.row)
    entries = entries.reset_index(drop=True).fillna({"note": "", "symbol": "", "change": ""})
    entries["gene"] = np.where(entries.row < 0, entries.entry, known.gene)
    entries["symbol"] = np.where(known.symbol.fillna("") == "", entries.symbol, known.symbol)
    entries.loc[entries.row < 0, ["set", "change"]] = NEITHER, ""
    entries["precedence"] = np.select([entries["set"] == YES, entries.change != "", entries["set"] == NO], [0, 1, 2], 3)
    entries["place"] = list(zip(known.chrom, known.tss, known.strand, strict=True)) if "tss" in known else entries.row
    entries = entries.sort_values(["precedence", "gene", "padj", "log2_fold_change", "entry"], ignore_index=True)

    is_regulated = entries.precedence <= 1
    is_no = entries["set"] == NO
    is_near = _near(entries, is_regulated.to_numpy(), annotation, length // 2)
    remaining = is_regulated | is_no
    notices = []
    for applies, note, words in (
        (is_no & entries.row.isin(entries.row[is_regulated]), "also Yes", "No entries that are also regulated"),
        (entries.row.duplicated(), "repeats a gene", "entries that repeat a gene"),
        (entries.place.duplicated(), "same start as another gene", "genes with the transcription start of another"),
        (is_no & is_near, "overlaps a Yes promoter", "No genes whose promoter is mostly that of a regulated gene"),
    ):
        if (rows := remaining & applies).any():
            entries.loc[rows, ["set", "change", "note"]] = NEITHER, "", note
            notices.append(f"Left out {rows.sum():,} of the {words}: {examples(entries.gene[rows])}.")
            remaining &= ~rows
    return Entries(entries, tuple(notices))


def _near(entries: pd.DataFrame, is_regulated: np.ndarray, annotation: Annotation, distance: int) -> np.ndarray:
    """Which entries start this near a regulated gene on the same strand, as its other transcripts do."""
    near = np.zeros(len(entries), bool)
    if "tss" in annotation.table:
        known = annotation.table.reindex(entries.row)
        for rows in known.groupby(["chrom", "strand"]).indices.values():
            starts = known.tss.to_numpy()[rows]
            regulated = np.sort(starts[is_regulated[rows]])
            near[rows] = np.searchsorted(regulated, starts + distance) > np.searchsorted(regulated, starts - distance)
    return near
