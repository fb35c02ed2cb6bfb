"""The ids under which a gene of an annotation can be found."""

from sitesift import read_annotation


def annotation(tmp_path, *lines):
    path = tmp_path / "genes.dat"
    path.write_text("".join("\t".join(line) + "\n" for line in lines))
    return read_annotation(path).table


def test_stringtie_genes_keep_their_own_id_and_are_known_by_the_reference_id(tmp_path):
    known = 'gene_id "MSTRG.7"; transcript_id "ENST1"; ref_gene_name "ABC"; ref_gene_id "ENSG1";'
    novel = 'gene_id "MSTRG.7"; transcript_id "MSTRG.7.2";'
    table = annotation(
        tmp_path,
        ("1", "StringTie", "transcript", "101", "900", "1000", "+", ".", known),
        ("1", "StringTie", "transcript", "501", "900", "1000", "+", ".", novel),
    )
    assert table[["gene", "symbol", "tss"]].values.tolist() == [["MSTRG.7", "ABC", 100]]
    assert "ENSG1" in table.aliases[0]


def test_gff3_genes_are_known_by_their_id_with_its_prefix(tmp_path):
    table = annotation(
        tmp_path,
        ("1", "ensembl", "gene", "101", "900", ".", "-", ".", "ID=gene:ENSG1;Name=ABC;gene_id=ENSG1"),
        ("1", "ensembl", "mRNA", "101", "900", ".", "-", ".", "ID=transcript:ENST1;Parent=gene:ENSG1"),
    )
    assert table.gene.tolist() == ["ENSG1"]
    assert {"gene:ENSG1", "transcript:ENST1", "ENST1"} <= set(table.aliases[0])
