"""Properties of every reader: what is written comes back, and a damaged file is read or refused, nothing else."""

import gzip
import lzma

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sitesift
from sitesift import InputError, Motif, MotifLibrary, SequenceSet
from sitesift.core import limits
from sitesift.core.profile import Profile, ProfileEntry
from sitesift.formats import fasta
from sitesift.formats.folder import Folder
from sitesift.formats.output import staging
from worlds import DEMO, GENOME, INPUTS, ROOT, table


def read_genome(path):
    return {one.name: one.read(0, one.length).tolist() for one in sitesift.open_genome(path) if one.length}


READERS = {
    "motifs": sitesift.read_motifs,
    "peaks": sitesift.read_peaks,
    "genome": read_genome,
    "sequences": sitesift.read_sequences,
    "annotation": sitesift.read_annotation,
    "gene-list": sitesift.read_gene_list,
    "de-table": sitesift.read_expression,
    "network": sitesift.read_network,
    "phospho": sitesift.read_phospho,
    "aucs": sitesift.read_aucs,
    "profile": sitesift.read_profile,
}
SAMPLES = {kind: [INPUTS / name for name in rows.file] for kind, rows in table(INPUTS / "expected.tsv").groupby("kind")}
SAMPLES |= {"phospho": [DEMO / "simulated/phospho.tsv"]}
SAMPLES |= {kind: [ROOT / f"test-data/stored/{kind}_v1.tsv"] for kind in ("aucs", "profile")}

names = st.text("ABCXYZabc0123456789_.-é$'", min_size=1, max_size=8).map("g{}".format)
nodes = names.map(str.lower)  # those that differ only in case are one
separators = st.sampled_from(["\t", ",", ";"])
savings = st.tuples(
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.sampled_from(["\n", "\r\n", "\r"]), st.booleans()
)
matrices = st.lists(st.lists(st.integers(0, 999), min_size=4, max_size=4).filter(any), min_size=1, max_size=9)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("readers") / "dataset_1.dat"


def saved(path, text, saving=("utf-8", "\n", False)):
    encoding, newline, compressed = saving
    content = text.replace("\n", newline).encode(encoding)
    path.write_bytes(gzip.compress(content) if compressed else content)
    return path


def written(path, name, content):
    with staging(Folder(path.parent, "test", outputs=(), overwrite=True)) as staged:
        staged.write(name, content)
    return path.parent / name


@pytest.mark.parametrize("kind", READERS)
@settings(max_examples=150)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused(kind, path, data):
    content = bytearray(data.draw(st.sampled_from(SAMPLES[kind])).read_bytes())
    inserts = st.one_of(
        st.binary(max_size=2), st.sampled_from([b"\t", b"\n", b'"', b"-", b"nan", b"inf", b"9" * 30, b">", b","])
    )
    for share, length, insert in data.draw(
        st.lists(st.tuples(st.floats(0, 1), st.sampled_from([0, 1, 5, 10**6]), inserts), min_size=1, max_size=3)
    ):
        at = int(share**2 * len(content))
        content[at : at + length] = insert
    path.write_bytes(content)
    try:
        READERS[kind](path)
    except InputError as error:
        assert str(path) in str(error)


@given(st.dictionaries(names, matrices, min_size=1, max_size=3), savings)
def test_motifs_and_profiles_come_back(path, counts, saving):
    motifs = MotifLibrary(tuple(Motif.from_counts(id, rows) for id, rows in counts.items()))
    read = sitesift.read_motifs(saved(path, written(path, "m.jaspar", motifs).read_text(), saving))
    profile = Profile(tuple(ProfileEntry(motif, "match", 0.8125) for motif in motifs))
    entries = sitesift.read_profile(saved(path, written(path, "p.tsv", profile.table()).read_text(), saving)).entries
    for motif, again, entry in zip(motifs, read, entries, strict=True):
        assert (motif.id, 0.8125) == (again.id, entry.cutoff)
        assert again.frequencies == pytest.approx(motif.frequencies, abs=1e-8)
        assert (entry.motif.frequencies == motif.frequencies).all()


@given(st.lists(st.tuples(names, st.text("ACGTN", min_size=2, max_size=30)), min_size=1), savings, st.integers(2, 40))
def test_sequences_come_back_whatever_the_block_size(path, records, saving, block):
    labels, letters = zip(*records, strict=True)
    text = written(path, "s.fa", SequenceSet.from_strings(letters, labels)).read_text()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fasta, "BLOCK", block)
        read = sitesift.read_sequences(saved(path, text, saving))
    assert list(zip(read.names, read.strings(), strict=True)) == records


@given(st.lists(st.tuples(names, st.integers(0, 10**9), st.integers(2, 900)), min_size=1), separators, savings)
def test_peaks_and_annotations_come_back(path, peaks, separator, saving):
    rows = [
        (chrom, start, start + size, f"n{at}", 0, "+", 2.5, -1, -1, size // 3)
        for at, (chrom, start, size) in enumerate(peaks)
    ]
    saved(path, "".join(separator.join(map(str, row)) + "\n" for row in rows), saving)
    read = sitesift.read_peaks(path).table[["chrom", "start", "end", "summit"]]
    assert sorted(read.itertuples(index=False, name=None)) == sorted((*row[:3], row[1] + row[9]) for row in rows)
    assert sorted(sitesift.read_annotation(path).table.tss) == sorted(row[1] for row in rows)


@given(st.lists(st.tuples(names, st.floats(-9, 9), st.floats(0, 1)), min_size=1), separators, savings, st.booleans())
def test_tables_of_genes_come_back(path, rows, separator, saving, titled):
    frame = pd.DataFrame(rows, columns=["Gene", "logFC", "FDR"])
    text = frame.to_csv(sep=separator, index=False, decimal="," if separator == ";" else ".")
    saved(path, "Results of May\n\n" * titled + text, saving)
    assert list(sitesift.read_expression(path).table.drop(columns="symbol").itertuples(index=False, name=None)) == rows
    assert sitesift.read_gene_list(path).entries == tuple(frame.Gene)
    assert sitesift.read_phospho(path).table.change.tolist() == frame.logFC.tolist()


@given(st.dictionaries(st.tuples(nodes, nodes), st.sampled_from([1, -1]), min_size=1), st.sampled_from(" \t"), savings)
def test_networks_come_back(path, edges, separator, saving):
    lines = (separator.join([a, "activates" if sign > 0 else "inhibits", b]) + "\n" for (a, b), sign in edges.items())
    read = sitesift.read_network(saved(path, "".join(lines), saving))
    assert {(read.nodes[row.source], read.nodes[row.target]): row.sign for row in read.edges.itertuples()} == edges


@pytest.mark.parametrize("name", ['"quoted" name', "it's $5 <é>", "=SUM(A1)", "-x", "@a", "a;b,c"])
def test_awkward_names_come_back_from_an_auc_table_and_are_no_formulas(name, path):
    stored = written(path, "aucs.tsv", table(ROOT / "test-data/stored/aucs_v1.tsv").assign(dataset=name))
    assert set(sitesift.read_aucs(stored).dataset) == {name}
    assert table(stored).dataset[0][0] not in "=-@"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_accents_are_decoded(encoding, path):
    assert sitesift.read_gene_list(saved(path, "Gène\nµ1\n", (encoding, "\n", False))).entries == ("Gène", "µ1")


def test_a_spreadsheets_minus_signs_thousands_and_cells_of_two_lines(path):
    text = 'gene,about,baseMean,logFC,FDR\nA,"two\nlines","1,200.5",\N{MINUS SIGN}2,0.5\n' + "B,,1,1,1\n" * 50
    assert sitesift.read_expression(saved(path, text)).table.iloc[0].tolist() == ["A", "", -2, 0.5, 1200.5]


def test_nodes_in_another_letter_case_are_one(path):
    assert sitesift.read_network(saved(path, "A 1 Stat1\nSTAT1 1 B\n")).nodes.tolist() == ["A", "B", "STAT1"]


def test_compression_is_told_from_the_content(tmp_path):
    (tmp_path / "plain.gz").write_text("TP53\n")
    (tmp_path / "packed.txt").write_bytes(lzma.compress(b"TP53\n"))
    assert [sitesift.read_gene_list(one).entries for one in tmp_path.iterdir()] == [("TP53",)] * 2


@pytest.mark.parametrize("name", ["clean.fa", "crlf.fa"])
def test_a_fitting_index_is_used_and_an_outdated_one_is_not(name, tmp_path):
    from pyfaidx import Faidx

    copy = tmp_path / name
    copy.write_bytes((INPUTS / "fasta" / name).read_bytes())
    Faidx(copy).close()
    assert type(sitesift.open_genome(copy)).__name__ == "IndexedGenome"
    assert read_genome(copy) == read_genome(GENOME)
    copy.write_bytes(copy.read_bytes() + b">new\nACGT\n")
    assert read_genome(copy) == read_genome(GENOME) | {"new": [0, 1, 2, 3]}


@pytest.mark.parametrize(
    ("limit", "kind"),
    [
        *(("MOTIF_WIDTH", "motifs"), ("MOTIFS", "motifs"), ("REGIONS", "peaks"), ("REGIONS", "sequences")),
        *(("REGION_BASES", "sequences"), ("CHROMOSOME_BASES", "genome"), ("LINE_LENGTH", "de-table")),
        *(("TABLE_BYTES", "gene-list"), ("ANNOTATION_BYTES", "annotation")),
        *(("NETWORK_NODES", "network"), ("NETWORK_EDGES", "network")),
    ],
)
def test_limits_are_enforced(limit, kind, monkeypatch):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(InputError, match="more than 2 .* the limit"):
        READERS[kind](SAMPLES[kind][0])


def test_an_endless_line_is_refused_early(path):
    path.write_bytes(gzip.compress(b"1" * 10**7) * 1000)  # 10 GB
    with pytest.raises(InputError, match="characters in one line"):
        sitesift.read_peaks(path)


def test_the_bundled_library_has_families():
    motifs = {motif.id: motif for motif in sitesift.jaspar()}
    assert (len(motifs), motifs["MA0653.1"].family) == (1019, "Interferon-regulatory factors")
    assert all(np.allclose(motif.frequencies.sum(axis=1), 1) for motif in motifs.values())


@pytest.mark.parametrize(
    ("text", "genes"),
    [
        ("AKT1\nID\nX\nTP53\n", "AKT1 ID X TP53"),
        ("E1\tSTAT1\tgene\nE2\tIRF1\tgene\nE3\tJUN\tpseudogene\n", "E1 E2 E3"),
        ("Our hits\nGene\nSTAT1\nIRF1\n", "STAT1 IRF1"),
        ("STAT1,IRF1,IRF9\nJUN,FOS,MYC\n", "STAT1 IRF1 IRF9 JUN FOS MYC"),
        ("TF\tweight\nJUN\t2\n", "JUN"),
        ("TF\nJUN\n", "TF JUN"),
        ('"","x"\n"1","JUN"\n', "JUN"),
    ],
)
def test_gene_lists_lose_nothing_to_a_false_header(text, genes, path):
    assert sitesift.read_gene_list(saved(path, text)).entries == tuple(genes.split())


def test_row_numbers_of_a_filtered_table_are_not_genes(path):
    text = '"","genes","logFC","FDR"\n"9","TP53",2,0.01\n"2","MDM2",1,0.5\n'
    assert sitesift.read_expression(saved(path, text)).table.gene.tolist() == ["TP53", "MDM2"]


@pytest.mark.parametrize(
    "text",
    [
        "peak_id chr start end summit\np1 chr1 1000 1400 1200\n",
        "peak chr start end\n1 chr1 1000 1400\n",
        "chr1:1,001-1,400\n",
        "p1\tchr1\t1001\t1400\t+\n",
        "GeneID\tChr\tStart\tEnd\tStrand\np1\tchr1\t1001\t1400\t+\n",
        "chr1\t1000\t1400\tp\t0\t.\t12\t30\t22\t7\n" * 10,
    ],
)
def test_other_peak_tables(text, path):
    assert sitesift.read_peaks(saved(path, text)).table[["start", "end", "summit"]].iloc[0].tolist() == [
        1000,
        1400,
        1200,
    ]


@pytest.mark.parametrize("between", ["\n", "#second\n"])
def test_matrices_without_headers_are_not_fused(between, path):
    matrix = "9 1 0 0\n" * 5
    assert [motif.width for motif in sitesift.read_motifs(saved(path, matrix + between + matrix))] == [5, 5]


@pytest.mark.parametrize(
    "text",
    [
        "Gene1 Gene2 Annotation\nA B activate\nB C inhibit\n",
        "p1 p2 score\nA B 900\nC D 800\n",
        "A B activates\nC D binds\nE F inhibits\n",
    ],
)
def test_an_unknown_edge_table_is_not_taken_for_sif(text, path):
    with pytest.raises(InputError, match="source=NAME"):
        sitesift.read_network(saved(path, text))


def test_a_genes_copy_on_a_patch_and_a_mature_mirna_are_no_further_genes(path):
    rows = [
        ("NC_1.1", "gene", "ID=gene-A;gene=A"),
        ("NT_2.1", "gene", "ID=gene-A-2;gene=A"),
        ("NC_1.1", "primary_transcript", "ID=rna-1;Parent=gene-A"),
        ("NC_1.1", "miRNA", "ID=rna-2;Parent=rna-1"),
    ]
    text = "".join(f"{chrom}\tx\t{kind}\t10\t90\t.\t+\t.\t{about}\n" for chrom, kind, about in rows)
    assert sitesift.read_annotation(saved(path, text)).table.gene.tolist() == ["A"]
