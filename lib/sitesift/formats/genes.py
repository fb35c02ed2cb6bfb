"""Gene lists and differential-expression tables."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from sitesift.core.genes import Expression, GeneList
from sitesift.core.options import argument
from sitesift.core.wording import counted
from sitesift.formats.columns import Columns, read_table
from sitesift.formats.comparisons import adjusted_p, changes, one_contrast, refuse_unnamed_contrasts
from sitesift.formats.files import PathLike
from sitesift.formats.layouts import CHANGES, GENES
from sitesift.formats.table import Table, is_measurement, key, number

_SIGNS = {"up": 1, "down": -1, "": 0, "na": 0, "nan": 0}
_MOST_UNSIGNIFICANT = 1000  # a table with more such rows is a whole experiment, and no selection from it


def read_gene_list(
    path: PathLike,
    symbols: bool = False,
    *,
    columns: Columns | None = None,
    contrast: str | None = None,
    whole: bool = False,
) -> GeneList:
    """One gene per line, several on a line, or a table's gene column, such as that of Site enrichment's factors.tsv.

    In a table with both ids and symbols, the ids are taken unless `symbols` is set. With `whole`, the list stands for
    all genes that were seen, so that a table's clusters and p-values do not matter.
    """
    table = read_table(path, GENES, columns)
    if not table.has("gene") and not table.header:
        return _without_header(table)
    if not table.has("gene") and table.has_row_names and not _numbers_rows(table.texts(0)):
        table = replace(table, columns={**table.columns, "gene": 0})
    if len(table) and not whole:
        table = _selection(one_contrast(table, [], contrast)[0])
    cells = table.texts("gene")
    if symbols:
        cells = [symbol or cell for symbol, cell in zip(_symbols(table, "symbol"), cells, strict=True)]
    notice = f"Left out {counted(cells.count(''), 'row')} without a gene."
    notices = (*table.notices, notice) if "" in cells else table.notices
    table = table.take(index for index, cell in enumerate(cells) if cell)
    is_ranking = table.layout in ("table of factors", "table of factor activities")
    if not len(table) and not is_ranking:
        raise table.error("there are no genes in this file.")
    groups = tuple(table.texts("group")) if table.has("group") else None
    weights = np.nan_to_num(table.numbers("weight", 0, 1e12), nan=1.0).tolist() if table.has("weight") else None
    genes = GeneList(tuple(filter(None, cells)), groups, weights and tuple(weights), table.source, notices)
    return _with_evidence(genes, table) if is_ranking else genes


def _with_evidence(factors: GeneList, table: Table) -> GeneList:
    """Site enrichment gives a factor's direction in a word, and Factor activity as the sign of z."""
    if table.has("q_value"):
        factors = replace(factors, q_values=tuple(np.nan_to_num(table.numbers("q_value", 0, 1), nan=1.0)))
    if table.has("z"):
        z = np.nan_to_num(table.numbers("z"))
        scores = np.nan_to_num(table.numbers("score")) if table.has("score") else np.abs(z)
        factors = replace(factors, scores=tuple(scores), signs=tuple(np.sign(z).astype(int)))
    if table.has("direction"):
        words = [word.lower() for word in table.texts("direction")]
        if unknown := [index for index, word in enumerate(words) if word not in _SIGNS]:
            raise table.error(f"the direction must be up, down or empty, not {words[unknown[0]]!r}.", unknown[0])
        factors = replace(factors, signs=tuple(_SIGNS[word] for word in words))
    return factors


def _selection(table: Table) -> Table:
    """The table, if its genes can all be meant."""
    if table.layout == "gene table of Promoter sets":
        raise table.error("this is the gene table of Promoter sets, with Yes, No and other genes, and no gene list.")
    if not table.has("padj") or table.has("group") or table.has("q_value"):
        return table
    unsignificant = sum(value is None or not value < 0.05 for value in map(number, table.texts("padj")))
    if unsignificant > max(_MOST_UNSIGNIFICANT, len(table) // 2):
        problem = f"{unsignificant:,} of its {len(table):,} genes did not change, so this is no list of chosen genes."
        raise table.error(f"{problem} Promoter sets takes such a table as {argument('expression')}.")
    notice = "This table was read as a plain list: all its genes count, whatever their p-values."
    return replace(table, notices=(*table.notices, notice))


def _without_header(table: Table) -> GeneList:
    """Every cell if all are genes, as in a list that was pasted over several lines; else the first column."""
    if all(len(row) > 2 and re.match("https?://|na$", row[1]) for _, row in table.rows):  # GMT
        if len(table) > 1:
            raise table.error(f"this GMT file holds {len(table):,} sets of genes. Give one of its lines.")
        table = replace(table, rows=[(line, row[2:]) for line, row in table.rows])
    if all(len(row) == 2 and row[1].lower() in ("true", "false") for _, row in table.rows):  # goseq's input
        chosen = [(line, row[:1]) for line, row in table.rows if row[1].lower() == "true"]
        notice = f"Of {counted(len(table), 'gene')} that are marked true or false, the {len(chosen):,} true ones count."
        table = replace(table, rows=chosen, notices=(*table.notices, notice))
    column = int(_numbers_rows(table.texts(0)) and all(len(row) > 1 for _, row in table.rows))
    rows = [row[column:] for _, row in table.rows]
    cells = [cell for row in rows for cell in row if cell]
    is_table = len(rows) > 1 and len({len(row) for row in rows[len(rows) // 2 :]}) == 1 and len(rows[-1]) > 1
    are_genes = len(set(cells)) == len(cells) and all(re.fullmatch(r"[A-Za-z][\w.-]*", cell) for cell in cells)
    if not cells:
        raise table.error("there are no genes in this file.")
    if is_table and not are_genes:
        notice = f"The gene list has several columns and no header; column {column + 1} was used."
        return GeneList(tuple(row[0] for row in rows if row[0]), source=table.source, notices=(*table.notices, notice))
    entries = (entry for cell in cells for entry in re.split(r"\s*[,;]\s*", cell) if entry)
    return GeneList(tuple(entries), source=table.source, notices=table.notices)


def _numbers_rows(cells: list[str]) -> bool:
    """Whether a column only numbers the rows, as R and pandas write it."""
    return all(cell.isdecimal() and len(cell) < 10 and int(cell) <= len(cells) for cell in cells)


def _symbols(table: Table, role: str) -> list[str]:
    return ["" if cell in ("NA", "-") else cell for cell in table.optional(role)]


def gene_names(table: Table) -> pd.DataFrame:
    """Each row's gene and symbol. R's row names are the gene, unless they number the rows or copy another column."""
    genes, symbols = _symbols(table, "gene"), _symbols(table, "symbol")
    for at in (table.columns[role] for role in ("gene", "symbol") if table.has(role) and role not in table.named):
        twins = [twin for twin, name in enumerate(table.header) if name == table.header[at]]
        if any(table.texts(twin) != table.texts(at) for twin in twins[1:]):  # tables that were pasted side by side
            raise table.lacks(f"several columns are named {table.title(at)}, with different genes", "gene")
    named = [gene or symbol for gene, symbol in zip(genes, symbols, strict=True)]
    if "gene" not in table.named and 0 not in table.columns.values():
        first = table.texts(0)
        # To keep row names unique, R adds a number: the second RPL3 becomes RPL31, which is another gene.
        copies = sum(key(own).startswith(key(name) or "?") for own, name in zip(first, named, strict=True))
        is_numbering = all(map(str.isdecimal, first)) and (any(named) or _numbers_rows(first))
        is_measured = any(map(is_measurement, first[:20]))
        is_row_names = not any(named) or not table.header or table.has_row_names
        if is_row_names and not is_numbering and not is_measured and 2 * copies <= len(first):
            named, symbols = first, symbols if table.has("symbol") else genes
    if not any(named) or 2 * sum(map(is_measurement, named[:100])) > len(named[:100]):
        raise table.lacks("no column is known to hold the genes", "gene")
    return pd.DataFrame({"gene": named, "symbol": symbols})


def read_expression(path: PathLike, *, columns: Columns | None = None, contrast: str | None = None) -> Expression:
    """One contrast of a table of DESeq2, edgeR, limma, Cuffdiff, Seurat or the like, or genes.tsv of Promoter sets."""
    table = read_table(path, CHANGES, columns)
    table, change = one_contrast(table, changes(table), contrast)
    if change is None or "padj" not in change.tests:
        problem = "there is no log2 fold-change column or no adjusted p-value column that belongs to it"
        raise table.lacks(problem, "log2_fold_change", "padj")
    if not len(table):
        raise table.error("there are no genes in this table.")
    genes = gene_names(table).assign(log2_fold_change=change.log2(table), padj=adjusted_p(table, change))
    if table.has("mean_expression"):
        genes["mean_expression"] = table.numbers("mean_expression")
    refuse_unnamed_contrasts(table, genes.gene.tolist())
    return Expression(genes, table.source, table.notices)
