"""Gene annotations in GTF, GFF3 or BED, reduced to one transcription start per gene: its most upstream."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote

import pandas as pd

from sitesift.core import limits
from sitesift.core.genes import Annotation
from sitesift.core.wording import counted, examples
from sitesift.formats.files import PathLike, Text, open_text
from sitesift.formats.peaks import parse_peaks

_NOT_GENES = {"region", "chromosome", "scaffold", "contig", "biological_region", "repeat_region", "match", "cdna_match"}
_GTF_ATTRIBUTE = re.compile(r'(?<!\w)((?:ref_)?gene(?:_id|_name|_symbol)?|transcript_id) +"*([^";]*)')
_GTF_SYMBOLS = ("gene_name", "ref_gene_name", "gene_symbol", "gene")


class _Feature(NamedTuple):
    gene: str
    chrom: str
    start: int
    end: int
    strand: str
    is_gene: bool = False
    symbol: str = ""
    aliases: tuple[str, ...] = ()


@dataclass
class _Locus:
    tss: int
    from_gene_line: bool
    symbol: str = ""
    aliases: set[str] = field(default_factory=set)


def read_annotation(path: PathLike) -> Annotation:
    with open_text(path) as text:
        is_gff = re.search(
            r"(?m)^[^#\t\n]+\t[^\t\n]*\t[^\t\n]*[A-Za-z][^\t\n]*\t\d+\t\d+\t[^\t\n]*\t[-+.?]\t", text.head
        )
        return _genes(_gff_features(text) if is_gff else _bed_features(text), text)


def _bed_features(text: Text) -> Iterator[_Feature]:
    regions = parse_peaks(text).table
    if (regions["name"] == ".").all():
        raise text.error("there is no gene identifier: a BED annotation needs names in its fourth column.")
    for row in regions.itertuples():
        yield _Feature(row.name, row.chrom, row.start, row.end, row.strand)


def _gff_features(text: Text) -> Iterator[_Feature]:
    transcripts: list[tuple[str, _Feature]] = []  # GFF3 names a parent, which may come later in the file
    parents: dict[str, str] = {}
    for at, line in text.lines(limits.ANNOTATION_BYTES):
        if line.startswith("##FASTA"):
            break
        if line.startswith(("#", "track", "browser")):
            continue
        cells = line.split("\t")
        if len(cells) < 9 or not (cells[3].isdecimal() and cells[4].isdecimal() and len(cells[3] + cells[4]) < 22):
            raise text.error("expected the nine tab-separated columns of GTF or GFF3, with whole coordinates.", at)
        kind, place = cells[2].lower(), (cells[0], int(cells[3]) - 1, int(cells[4]), cells[6])
        if place[2] <= place[1]:
            raise text.error("the end lies before the start.", at)
        if kind in _NOT_GENES:
            continue
        if not re.match(r'\s*"?\w+=', cells[8]):
            found = dict(_GTF_ATTRIBUTE.findall(cells[8]))
            symbol = next((found[name] for name in _GTF_SYMBOLS if found.get(name)), "")
            entrez = re.findall(r"GeneID:(\d+)", cells[8]) if kind == "gene" else []
            aliases = (found.get("transcript_id", ""), found.get("ref_gene_id", ""), *entrez)
            yield _Feature(found.get("gene_id") or symbol, *place, kind == "gene", symbol, aliases)
        elif kind.endswith(("gene", "rna", "transcript")):
            found = {name.strip(): unquote(value) for name, _, value in (p.partition("=") for p in cells[8].split(";"))}
            own = re.sub("^(gene|transcript|rna)[:-]", "", found.get("ID", ""))
            symbol = found.get("gene_name") or found.get("gene") or found.get("Name", "")
            ids = own, found.get("ID", "")
            if "Parent" in found and not kind.endswith("gene"):
                transcripts.append((found["Parent"].split(",")[0], _Feature("", *place, aliases=ids)))
            else:
                gene = own if own.endswith("_PAR_Y") else found.get("gene_id") or own or symbol
                parents[found.get("ID", "")] = gene
                aliases = (*ids, *re.findall(r"GeneID:(\d+)", found.get("Dbxref", "")))
                yield _Feature(gene, *place, kind.endswith("gene"), symbol, aliases)
    own_ids = {id for _, feature in transcripts for id in feature.aliases}
    for parent, feature in transcripts:
        if parent not in parents and re.sub("^(transcript|rna)[:-]", "", parent) in own_ids:
            continue  # a product of a transcript, such as a mature miRNA
        gene = parents.get(parent) or re.sub("^gene[:-]", "", parent)
        yield feature._replace(gene=gene, aliases=(*feature.aliases, parent))


def _genes(features: Iterable[_Feature], text: Text) -> Annotation:
    loci: dict[tuple[str, str, str], _Locus] = {}
    unstranded, unnamed = set(), 0
    for feature in features:
        if feature.gene in ("", "."):
            unnamed += 1
        elif feature.strand not in ("+", "-"):
            unstranded.add(feature.gene)
        else:
            tss, upstream = (feature.start, min) if feature.strand == "+" else (feature.end - 1, max)
            locus = loci.setdefault((feature.gene, feature.chrom, feature.strand), _Locus(tss, feature.is_gene))
            if feature.is_gene >= locus.from_gene_line:  # a gene's own line overrides its parts
                locus.tss = upstream(locus.tss, tss) if feature.is_gene == locus.from_gene_line else tss
                locus.from_gene_line = feature.is_gene
            locus.symbol = locus.symbol or feature.symbol
            locus.aliases.update(feature.aliases)
    if not loci:
        no_strand = "no gene has a strand, so none has a transcription start (TSS). BED needs six columns."
        raise text.error(no_strand if unstranded else "there is no gene identifier (gene_id or ID) on any line.")

    rows = [
        (gene, locus.symbol, chrom, locus.tss, strand, tuple(sorted(locus.aliases - {"", gene})))
        # Main chromosomes have the shortest names, so they come before patches and alternative haplotypes.
        for (gene, chrom, strand), locus in sorted(loci.items(), key=lambda item: (len(item[0][1]), item[0]))
    ]
    table = pd.DataFrame(rows, columns=["gene", "symbol", "chrom", "tss", "strand", "aliases"])
    copies, is_main = table.gene.str.endswith("_PAR_Y"), table.chrom.str.fullmatch(r"(?i)(chr)?[^_.]{1,5}|NC_\d+\.\d+")
    on_patch = ~is_main & (table.symbol != "") & table.symbol.isin(table.symbol[is_main])
    repeats = table.gene.duplicated() | on_patch
    notices = []
    if copies.any():
        notices.append(f"Left out {counted(copies.sum(), '_PAR_Y copy', '_PAR_Y copies')} of genes on X.")
    if repeats.any():
        genes = table.gene[repeats].unique()
        notices.append(f"{counted(len(genes), 'gene')} with several loci got one promoter each: {examples(genes)}.")
    if unstranded := unstranded - set(table.gene):
        notices.append(f"Left out {counted(len(unstranded), 'gene')} with no strand: {examples(sorted(unstranded))}.")
    if unnamed:
        notices.append(f"Left out {counted(unnamed, 'annotation line')} with no gene identifier.")
    return Annotation(table[~copies & ~repeats].sort_values("gene", ignore_index=True), text.source, tuple(notices))
