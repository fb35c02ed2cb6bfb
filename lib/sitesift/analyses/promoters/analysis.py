"""Promoter sets: from an expression table or gene lists to the promoters of regulated and unchanged genes."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sitesift.core.changes import ChangeOptions
from sitesift.core.errors import InputError
from sitesift.core.genes import Annotation, Expression, GeneList
from sitesift.core.regions import Genome
from sitesift.core.result import Output, Result
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import counted, examples, listed
from sitesift.genes.ids import AMBIGUOUS, UNMATCHED, looks_like_date, match_genes
from sitesift.regions.composition import Composition
from sitesift.regions.promoters import PromoterWindow, genes_with_promoters, promoters_of

YES, NO, NEITHER = "yes", "no", "neither"
GENE_COLUMNS = ["gene", "symbol", "set", "log2_fold_change", "padj", "entry", "matched_by", "note"]


@dataclass(frozen=True, kw_only=True)
class PromotersOptions(PromoterWindow, ChangeOptions):
    """Which genes of a table are Yes, and the window of their promoters."""


@dataclass(frozen=True, kw_only=True, eq=False)
class PromotersResult(Result):
    TOOL = "promoters"

    options: PromotersOptions
    yes: SequenceSet  # on the genes' strands, named by gene
    no: SequenceSet
    yes_regions: pd.DataFrame  # BED6; empty if the promoters came as FASTA
    no_regions: pd.DataFrame
    genes: pd.DataFrame  # every entry: what it matched, how, and its set
    gc: tuple[np.ndarray, np.ndarray]  # of the Yes and the No promoters
    from_table: bool
    no_listed: bool

    def files(self) -> dict[str, Output | None]:
        regions = {"yes.bed": self.yes_regions, "no.bed": self.no_regions}
        return {"yes.fa": self.yes, "no.fa": self.no, **regions, "genes.tsv": self.genes}


def promoters(
    genes: Expression | GeneList,
    known: Annotation | SequenceSet,
    options: PromotersOptions | None = None,
    *,
    genome: Genome | None = None,
    no_genes: GeneList | None = None,
    name: str = "dataset",
) -> PromotersResult:
    """Yes and No promoters, one per gene.

    `known` is an annotation, which needs the `genome`, or ready promoters whose whole headers name their genes.
    """
    options = options or PromotersOptions()
    annotation = genes_with_promoters(known, options)
    notices = [*genes.notices, *(no_genes.notices if no_genes else ()), *annotation.notices]
    entries = _from_table(genes, options) if isinstance(genes, Expression) else _from_list(genes, YES)
    entries = match_genes(entries, annotation, genes.source)
    if no_genes:
        entries["set"] = entries["set"].replace(NO, NEITHER)
        entries = pd.concat([entries, match_genes(_from_list(no_genes, NO), annotation, no_genes.source)])
    notices += _matching_notices(entries)
    if isinstance(genes, GeneList) and not no_genes:
        doubtful = annotation.table.symbol.str.upper().isin(entries.entry[entries.row < 0].str.upper())
        others = np.setdiff1d(annotation.table.index[~doubtful], entries.row)
        entries = pd.concat(
            [entries, pd.DataFrame({"row": others, "set": NO, "entry": "", "matched_by": "not listed"})]
        )
    entries = _settled(entries, annotation, options.upstream + options.downstream, notices)

    _refuse_empty(entries, genes, no_genes, options)
    chosen = entries[entries["set"] != NEITHER]
    sequences, regions = promoters_of(annotation.table.loc[chosen.row], known, genome, options)
    notices += sequences.notices
    lost = (entries["set"] != NEITHER) & ~entries.gene.isin(sequences.names)
    entries.loc[lost, ["set", "note"]] = NEITHER, "not in the genome"
    _refuse_empty(entries, genes, no_genes, options)

    is_yes = pd.Index(sequences.names).isin(entries.gene[entries["set"] == YES])
    yes = replace(sequences.take(is_yes), source=name, notices=())  # the next tool takes its label from the source
    no = replace(sequences.take(~is_yes), source=f"{name}, No set", notices=())
    ways = entries.matched_by[(entries.row >= 0) & (entries.entry != "")].value_counts()
    return PromotersResult(
        dataset=name,
        answer=f"There are {len(yes):,} Yes and {len(no):,} No promoters. Of {(entries.entry != '').sum():,} entries, "
        f"{listed(f'{count:,} matched by {way}' for way, count in ways.items())}.",
        notices=tuple(notices),
        options=options,
        yes=yes,
        no=no,
        yes_regions=regions[regions["name"].isin(yes.names)],
        no_regions=regions[regions["name"].isin(no.names)],
        genes=entries[GENE_COLUMNS].reset_index(drop=True),
        gc=(Composition.of(yes).gc, Composition.of(no).gc),
        no_listed=bool(no_genes),
        from_table=isinstance(genes, Expression),
    )


def _from_table(expression: Expression, options: PromotersOptions) -> pd.DataFrame:
    table = expression.table.rename(columns={"gene": "entry"})
    regulated, unchanged = options.changed(table), options.unchanged(table)
    notes = np.select([table.padj.isna(), ~regulated & ~unchanged], ["untested", "neither Yes nor unchanged"], "")
    return table.assign(set=np.select([regulated, unchanged], [YES, NO], NEITHER), note=notes)


def _from_list(genes: GeneList, side: str) -> pd.DataFrame:
    unknown = {"symbol": "", "log2_fold_change": np.nan, "padj": np.nan, "note": ""}
    return pd.DataFrame({"entry": genes.entries, "set": side, **unknown})


def _matching_notices(entries: pd.DataFrame) -> list[str]:
    notices = []
    for way, words in ((UNMATCHED, "no gene"), (AMBIGUOUS, "several genes")):
        failed = entries[entries.matched_by == way].sort_values(["set", "entry"], ascending=[False, True])
        if len(failed):
            regulated = f"{(failed['set'] == YES).sum():,} of them Yes"
            amount = counted(len(failed), "entry", "entries")
            notices.append(f"Left out {amount} matching {words} ({regulated}): {examples(failed.entry)}.")
    if dates := sorted(filter(looks_like_date, entries.entry[entries.row < 0])):
        amount = counted(len(dates), "entry looks", "entries look")
        notices.append(
            f"{amount} like a spreadsheet date and match no gene: {examples(dates, 10)}. Restore the symbols."
        )
    return notices


def _settled(entries: pd.DataFrame, annotation: Annotation, length: int, notices: list[str]) -> pd.DataFrame:
    """The entries with each gene, and each transcription start, in one set at most. Yes comes before No."""
    known = annotation.table.reindex(entries.row)
    entries = entries.reset_index(drop=True).fillna({"note": "", "symbol": ""})
    entries["gene"] = np.where(entries.row < 0, entries.entry, known.gene)
    entries["symbol"] = np.where(known.symbol.fillna("") == "", entries.symbol, known.symbol)
    entries.loc[entries.row < 0, "set"] = NEITHER
    entries["precedence"] = entries["set"].map({YES: 0, NO: 1, NEITHER: 2})
    entries["place"] = list(zip(known.chrom, known.tss, known.strand, strict=True)) if "tss" in known else entries.row
    entries = entries.sort_values(["precedence", "gene", "padj", "log2_fold_change", "entry"], ignore_index=True)

    used = entries["set"] != NEITHER
    shared = (entries["set"] == NO) & entries.row.isin(entries.row[entries["set"] == YES])
    repeated = used & ~shared & entries.row.duplicated()
    same_start = used & ~shared & ~repeated & entries.place.duplicated()
    overlapping = (
        (entries["set"] == NO) & ~shared & ~repeated & ~same_start & _near_yes(entries, annotation, length // 2)
    )
    for rows, note, words in (
        (overlapping, "overlaps a Yes promoter", "No genes whose promoter is mostly that of a Yes gene"),
        (shared, "also Yes", "No entries that are also Yes"),
        (repeated, "repeats a gene", "entries that repeat a gene"),
        (same_start, "same start as another gene", "genes with the transcription start of another"),
    ):
        if rows.any():
            entries.loc[rows, ["set", "note"]] = NEITHER, note
            notices.append(f"Left out {rows.sum():,} of the {words}: {examples(entries.gene[rows])}.")
    return entries


def _near_yes(entries: pd.DataFrame, annotation: Annotation, distance: int) -> np.ndarray:
    """Which entries start this near a Yes gene on the same strand, as its other transcripts do."""
    near = np.zeros(len(entries), bool)
    if "tss" in annotation.table:
        known, is_yes = annotation.table.reindex(entries.row), (entries["set"] == YES).to_numpy()
        for rows in known.groupby(["chrom", "strand"]).indices.values():
            starts = known.tss.to_numpy()[rows]
            yes = np.sort(starts[is_yes[rows]])
            near[rows] = np.searchsorted(yes, starts + distance) > np.searchsorted(yes, starts - distance)
    return near


def _refuse_empty(
    entries: pd.DataFrame, genes: Expression | GeneList, no_genes: GeneList | None, options: PromotersOptions
) -> None:
    if not (entries["set"] == YES).any():
        rule = (
            f" None with a promoter has padj < {options.max_padj:g} and a log2 fold change beyond "
            f"{options.min_log2_fold_change:g} ({options.direction})."
        )
        raise InputError(
            f"no gene is left for the Yes set.{rule if isinstance(genes, Expression) else ''}", genes.source
        )
    if not (entries["set"] == NO).any():
        problem = "no gene is left for the No set after removing those shared with Yes"
        hint = "" if no_genes or isinstance(genes, GeneList) else ". Give the whole table, with its unchanged genes"
        raise InputError(f"{problem}{hint}.", (no_genes or genes).source)
