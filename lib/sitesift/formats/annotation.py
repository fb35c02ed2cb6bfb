"""Gene annotations in GTF, GFF3 or BED, with each gene's most upstream transcription start, and all transcripts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote

import pandas as pd

from sitesift.core import limits
from sitesift.core.genes import Annotation
from sitesift.core.regions import Regions
from sitesift.core.wording import counted, examples
from sitesift.formats.columns import parse_table
from sitesift.formats.fasta import is_fasta
from sitesift.formats.files import PathLike, Text, open_text
from sitesift.formats.gene_structure import Structure
from sitesift.formats.layouts import PEAKS
from sitesift.formats.peaks import places
from sitesift.formats.table import number

_NOT_GENES = {"region", "chromosome", "scaffold", "contig", "biological_region", "repeat_region", "match", "cdna_match"}
_GTF_ATTRIBUTE = re.compile(r'(?<!\w)((?:ref_)?gene(?:_id|_name|_symbol)?|transcript_id) +"*([^";]*)')
_EXON_PARTS = ("exon", "cds", "utr")  # how the types of lines that lie in exons end
_BLOCK_COLUMNS = (9, 10, 11)
_NUMBER_LIST = re.compile(r"\d{1,10}(,\d{1,10})*,?")
_GTF_IDS = re.compile(r'gene_id "[^"]+";.*?\btranscript_id "[^"]+";')
_GFF_PARENT = re.compile(r"(?:^|;) *Parent=([^;]*)")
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
    transcript: str = ""  # empty on a gene's own line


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
        structure = Structure()
        features = _gff_features(text, structure) if is_gff else _bed_features(text, structure)
        return _genes(features, structure, text)


def _bed_features(text: Text, structure: Structure) -> Iterator[_Feature]:
    if is_fasta(text):
        raise text.error("this is FASTA, not a gene annotation. Give GTF, GFF3 or BED.")
    table = parse_table(text, PEAKS)
    if not len(table):
        raise text.error("there are no genes in this file.")
    if not (table.has("chrom") or table.has("place")):
        raise text.error("this is no gene annotation in a known format. Give GTF, GFF3 or BED.")
    regions = places(table)
    if (regions["name"] == ".").all():
        raise text.error("there is no gene identifier: a BED annotation needs names in its fourth column.")
    if Regions(regions).are_sites and (regions.groupby("name").strand.nunique() > 1).mean() > 0.5:
        raise text.error("these are the sites of motifs, not a gene annotation. Give GTF, GFF3 or a BED of genes.")
    blocks = list(map(_blocks, *map(table.texts, _BLOCK_COLUMNS)))
    is_bed12 = 2 * sum(map(bool, blocks)) >= len(blocks) and any(len(own) > 1 for own in blocks)
    for row, own in zip(regions.itertuples(), blocks, strict=True):
        if is_bed12 and (not own or row.start + max(end for _, end in own) > row.end):
            raise table.error("the number, sizes and starts of the blocks do not fit the transcript.", row.Index)
        for start, end in own if is_bed12 or own == [(0, row.end - row.start)] else ():
            structure.add_exon([str(row.Index)], row.chrom, row.start + start, row.start + end)
        yield _Feature(row.name, row.chrom, row.start, row.end, row.strand, transcript=str(row.Index))


def _blocks(count: str, sizes: str, offsets: str) -> list[tuple[int, int]]:
    """The starts and ends of BED12's blocks within their transcript; none if the cells hold something else.

    >>> _blocks("2", "10,20,", "0,50,"), _blocks("2", "10", "0")
    ([(0, 10), (50, 70)], [])
    """
    if not _NUMBER_LIST.fullmatch(sizes) or not _NUMBER_LIST.fullmatch(offsets):
        return []
    lengths, starts = (list(map(int, cell.rstrip(",").split(","))) for cell in (sizes, offsets))
    if not number(count) == len(lengths) == len(starts) or starts[0]:
        return []
    return [(start, start + length) for start, length in zip(starts, lengths, strict=True)]


def _gff_features(text: Text, structure: Structure) -> Iterator[_Feature]:
    transcripts: list[tuple[str, _Feature]] = []  # GFF3 names a parent, which may come later in the file
    parents: dict[str, str] = {}
    named: _Feature | None = None  # the last GTF line whose attributes were read
    same_ids = ""  # its attributes up to the transcript's id; reading them again for each exon would triple the time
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
            if named and same_ids and kind != "gene" and cells[8].startswith(same_ids):
                yield _Feature(named.gene, *place, transcript=named.transcript)
            else:
                named = _gtf_feature(kind, place, cells[8])
                start = _GTF_IDS.match(cells[8])
                same_ids = start[0] if start and named.symbol and not named.is_gene else ""
                yield named
            if kind.endswith(_EXON_PARTS):
                structure.add_exon([named.transcript], *place[:3])
        elif kind.endswith(_EXON_PARTS):
            if parent_ids := _GFF_PARENT.search(cells[8]):
                structure.add_exon(unquote(parent_ids[1]).split(","), *place[:3])
        elif kind.endswith(("gene", "rna", "transcript")):
            found = {name.strip(): unquote(value) for name, _, value in (p.partition("=") for p in cells[8].split(";"))}
            own = re.sub("^(gene|transcript|rna)[:-]", "", found.get("ID", ""))
            symbol = found.get("gene_name") or found.get("gene") or found.get("Name", "")
            ids = own, found.get("ID", "")
            if "Parent" in found and not kind.endswith("gene"):
                transcripts.append(
                    (found["Parent"].split(",")[0], _Feature("", *place, aliases=ids, transcript=ids[1] or str(at)))
                )
            else:
                gene = own if own.endswith("_PAR_Y") else found.get("gene_id") or own or symbol
                parents[found.get("ID", "")] = gene
                aliases = (*ids, *re.findall(r"GeneID:(\d+)", found.get("Dbxref", "")))
                is_gene = kind.endswith("gene")
                yield _Feature(gene, *place, is_gene, symbol, aliases, "" if is_gene else ids[1] or str(at))
    own_ids = {id for _, feature in transcripts for id in feature.aliases}
    for parent, feature in transcripts:
        if parent not in parents and re.sub("^(transcript|rna)[:-]", "", parent) in own_ids:
            continue  # a product of a transcript, such as a mature miRNA
        gene = parents.get(parent) or re.sub("^gene[:-]", "", parent)
        yield feature._replace(gene=gene, aliases=(*feature.aliases, parent))


def _gtf_feature(kind: str, place: tuple[str, int, int, str], attributes: str) -> _Feature:
    found = dict(_GTF_ATTRIBUTE.findall(attributes))
    symbol = next((found[name] for name in _GTF_SYMBOLS if found.get(name)), "")
    gene = found.get("gene_id") or symbol
    is_gene = kind == "gene"
    entrez = re.findall(r"GeneID:(\d+)", attributes) if is_gene else []
    aliases = (found.get("transcript_id", ""), found.get("ref_gene_id", ""), *entrez)
    return _Feature(gene, *place, is_gene, symbol, aliases, "" if is_gene else found.get("transcript_id") or gene)


def _genes(features: Iterable[_Feature], structure: Structure, text: Text) -> Annotation:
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
            structure.add_line(
                feature.gene, feature.transcript, feature.chrom, feature.start, feature.end, feature.strand
            )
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
        several = table.gene[repeats].unique()
        amount = counted(len(several), "gene")
        notices.append(f"Of {amount} with several loci, one locus each gives the promoter's DNA: {examples(several)}.")
    if unstranded := unstranded - set(table.gene):
        notices.append(f"Left out {counted(len(unstranded), 'gene')} with no strand: {examples(sorted(unstranded))}.")
    if unnamed:
        notices.append(f"Left out {counted(unnamed, 'annotation line')} with no gene identifier.")
    genes = table[~copies & ~repeats].sort_values("gene", ignore_index=True)
    return Annotation(genes, text.source, tuple(notices), structure.transcripts(genes.gene), structure.exons())
