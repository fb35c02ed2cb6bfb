"""One gene with two transcripts reads the same from every dialect."""

import pytest

import sitesift

TRANSCRIPTS = {"T1": [(100, 200), (400, 500)], "T2": [(100, 200), (700, 900)]}


def line(kind, start, end, attributes):
    return f"chr1\ttoy\t{kind}\t{start + 1}\t{end}\t.\t-\t.\t{attributes}\n"


def gtf(part="exon", symbol=' gene_name "A";', whole_lines=True):
    lines = [line("gene", 50, 950, f'gene_id "G";{symbol}')] if whole_lines else []
    for id, exons in TRANSCRIPTS.items():
        attributes = f'gene_id "G"; transcript_id "{id}";{symbol}'
        lines += [line("transcript", exons[0][0], exons[-1][1], attributes)] if whole_lines else []
        lines += [line(part, *exon, attributes) for exon in exons]
    return lines


GFF3 = [
    line("gene", 50, 950, "ID=gene:G;Name=A"),
    line("mRNA", 100, 500, "ID=transcript:T1;Parent=gene:G"),
    line("mRNA", 100, 900, "ID=transcript:T2;Parent=gene:G"),
    line("exon", 100, 200, "Parent=transcript:T1,transcript:T2"),
    line("exon", 400, 500, "ID=e2;Parent=transcript:T1"),
    line("exon", 700, 900, "Parent=transcript:T2;rank=1"),
]
BED12 = [
    "chr1\t100\t500\tG\t0\t-\t100\t500\t0\t2\t100,100,\t0,300,\n",
    "chr1\t100\t900\tG\t0\t-\t0\t0\t0\t2\t100,200\t0,600\n",
]
DIALECTS = {
    "gtf": gtf(),
    "no symbols": gtf(symbol=""),
    "cds": gtf("CDS", whole_lines=False),
    "gff3": GFF3,
    "bed": BED12,
    "bed with semicolons": [row.replace("\t", ";") for row in BED12],
}


def read(tmp_path, lines):
    (tmp_path / "genes.dat").write_text("".join(lines))
    return sitesift.read_annotation(tmp_path / "genes.dat")


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("dialect", DIALECTS)
def test_transcripts_and_exons(tmp_path, dialect, step):
    annotation = read(tmp_path, DIALECTS[dialect][::step])
    assert annotation.transcripts.to_numpy().tolist() == [["G", "chr1", 100, end, "-", True] for end in (500, 900)]
    assert annotation.exons.to_numpy().tolist() == [["chr1", 100, 200], ["chr1", 400, 500], ["chr1", 700, 900]]


def test_a_gene_without_transcripts_is_its_own(tmp_path):
    annotation = read(tmp_path, gtf()[:1])
    assert annotation.transcripts.to_numpy().tolist() == [["G", "chr1", 50, 950, "-", False]]
    assert annotation.exons.empty


def test_damaged_blocks_are_refused_with_their_line(tmp_path):
    with pytest.raises(sitesift.InputError, match="line 2"):
        read(tmp_path, [BED12[0], BED12[1].replace("100,200", "100")])


def test_another_table_is_refused_without_advice_to_name_its_columns(tmp_path):
    (tmp_path / "genes").write_text("Gene stable ID\tGene start (bp)\tGene end (bp)\tStrand\nE1\t101\t900\t-1\n")
    with pytest.raises(sitesift.InputError, match="Give GTF, GFF3 or BED"):
        sitesift.read_annotation(tmp_path / "genes")
