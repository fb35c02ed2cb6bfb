"""Matching the ids and symbols that users give to known genes."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePath

import numpy as np
import pandas as pd

from sitesift.core.errors import InputError
from sitesift.core.genes import Annotation
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import counted, examples

UNMATCHED, AMBIGUOUS = "unmatched", "ambiguous"
_VERSIONED = re.compile(r"(ENS[A-Z]*\d+|[NX][MRP]_\d+)\.\d+", re.IGNORECASE)
_ACCESSION = re.compile(r"ENS[A-Z]*\d+|[NX][MRP]_\d+")  # within a name such as UCSC's NM_000546_up_1000
_MONTH = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_DATE = re.compile(rf"\d{{1,2}}[- ]{_MONTH}([- ]\d+)?|{_MONTH}[- ]\d\d|\d+[/.-]\d+[/.-]\d+( [\d:]+)?", re.IGNORECASE)


def unversioned(id: str) -> str:
    """An Ensembl or RefSeq id without its version. In other names a dot and a number may tell genes apart.

    >>> unversioned("ENSG00000141510.17"), unversioned("AC0001.2")
    ('ENSG00000141510', 'AC0001.2')
    """
    return match[1].upper() if (match := _VERSIONED.fullmatch(id)) else id


def _looks_like_date(entry: str) -> bool:
    """Whether a spreadsheet may have made this of a symbol such as SEPT2 or MARCH1."""
    return _DATE.fullmatch(entry) is not None


def date_notices(unmatched: Iterable[str]) -> list[str]:
    """A notice of those of these entries that a spreadsheet may have spoiled, if there are any."""
    dates = sorted(filter(_looks_like_date, unmatched))
    if not dates:
        return []
    amount = counted(len(dates), "entry looks", "entries look")
    return [f"{amount} like a spreadsheet date and match no gene: {examples(dates, 10)}. Restore the symbols."]


def unmatched_notices(entries: pd.DataFrame, annotation: Annotation) -> list[str]:
    """What `match_genes` could not match, with examples in the order of the entries."""
    unmatched = entries.entry[entries.row < 0]
    if unmatched.empty:
        return []
    amount = f"{len(unmatched):,} of {counted(len(entries), 'entry', 'entries')}"
    source = PurePath(annotation.source).name
    return [
        f"Left out {amount}, which match no single gene of {source}: {examples(unmatched)}.",
        *date_notices(unmatched),
    ]


class GeneIndex:
    """Genes by exact id, unversioned id, symbol, symbol or id in any case, and other ids, tried in that order."""

    def __init__(self, ids: Iterable[str], symbols: Iterable[str], aliases: Iterable[Iterable[str]] = ()) -> None:
        ways = ("id", "unversioned id", "symbol", "name in any case", "other id")
        self._ways: dict[str, dict[str, set[int]]] = {way: defaultdict(set) for way in ways}
        for index, (id, symbol) in enumerate(zip(ids, symbols, strict=True)):
            for way, name in zip(ways, (id, unversioned(id), symbol, symbol.upper()), strict=False):
                self._ways[way][name].add(index)
            self._ways["name in any case"][unversioned(id).upper()].add(index)
        for index, others in enumerate(aliases):
            for other in others:
                self._ways["other id"][unversioned(other)].add(index)

    def match(self, *entries: str) -> tuple[int, str]:
        """The gene of the first entry that has one, and how it matched; -1 with UNMATCHED or AMBIGUOUS if none has."""
        failure = UNMATCHED
        # Counting programs write id|symbol, and GFF3 puts gene: before an id.
        parts = [re.sub("^gene[:-]", "", part) for entry in entries for part in entry.split("|")]
        for entry in filter(None, dict.fromkeys([*entries[:1], *parts])):
            plain = unversioned(entry)
            for (way, genes), name in zip(self._ways.items(), (entry, plain, entry, plain.upper(), plain), strict=True):
                if len(found := genes.get(name, ())) == 1:
                    return next(iter(found)), way
                if found:
                    failure = AMBIGUOUS
                    break
        return -1, failure


def match_genes(entries: pd.DataFrame, annotation: Annotation, source: str) -> pd.DataFrame:
    """The entries (columns entry and symbol) with `row`, their place in the annotation or -1, and `matched_by`."""
    known = annotation.table
    index = GeneIndex(known.gene, known.symbol, known.aliases)
    rows, ways = zip(*map(index.match, entries.entry, entries.symbol), strict=True)
    if max(rows) < 0:
        symbols = f"; symbols such as {examples(known.symbol[known.symbol != ''])}" if known.symbol.any() else ""
        raise InputError(
            f"none of its ids ({examples(entries.entry)}) occurs in {annotation.source} "
            f"({examples(known.gene)}{symbols}). Are they of the same species and kind?",
            source,
        )
    return entries.assign(row=rows, matched_by=ways)


def named_genes(sequences: SequenceSet) -> Annotation:
    """The genes of ready promoters. A header's first word is the gene's id, and its second the symbol."""
    words = [re.split(r"[\s|]+", re.sub(r"::\S+:\d+-\d+|\([+-]\)", "", header)) + [""] for header in sequences.names]
    table = pd.DataFrame(
        {
            "gene": [parts[0] for parts in words],
            "symbol": [parts[1] if re.fullmatch(r"[\w.-]+", parts[1]) else "" for parts in words],
            "aliases": [tuple(_ACCESSION.findall(parts[0])) for parts in words],
            "sequence": np.arange(len(words)),
            "digest": sequences.digests,
        }
    )
    genes = table.sort_values(["gene", "digest"]).drop_duplicates("gene", ignore_index=True)
    notice = f"Left out {counted(len(table) - len(genes), 'promoter')} of genes that have another."
    return Annotation(genes, sequences.source, (notice,) if len(genes) < len(table) else ())
