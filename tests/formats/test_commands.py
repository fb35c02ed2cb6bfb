"""Naming columns, choosing a contrast and inputs given by mistake, through the command line."""

import pytest

from sitesift import read_annotation
from worlds import GENOME, INPUTS, MOTIFS, PEAKS, table

GENES = "--annotation", INPUTS / "genes/clean.gtf", "--genome", GENOME


def test_columns_and_a_contrast_are_named_by_option(cli, tmp_path):
    clean = INPUTS / "genes/clean_de.tsv"
    rows = table(clean).iloc[:, [0]].assign(M=table(clean).log2FoldChange, BH=table(clean).padj)
    both = "".join(rows.assign(cluster=name).to_csv(index=False, header=name == "a") for name in "ab")
    (tmp_path / "table").write_text(both)
    common = "promoters", "--expression", tmp_path / "table", *GENES, "--column", "log2_fold_change=M"
    assert "--contrast" in cli(*common, code=1).stderr
    assert "--column" in cli(*common, "--contrast", "b", code=1).stderr
    named = cli(*common, "--contrast", "b", "--column", "expression.padj=3")
    assert (named.out / "yes.fa").read_text() == (
        cli("promoters", "--expression", clean, *GENES).out / "yes.fa"
    ).read_text()
    for wrong in ("padj", "nowhere.padj=3", "colour=3"):
        cli(*common, "--column", wrong, code=2)


@pytest.mark.parametrize("tool", ["locations", "roc"])
def test_the_sites_of_a_search_are_no_peaks(tool, cli):
    rest = "--genome", GENOME, "--motifs", MOTIFS
    sites = cli("search", "--peaks", PEAKS, *rest).out / "sites.bed"
    assert "sites of motifs" in cli(tool, "--peaks", sites, *rest, code=1).stderr


def test_the_sites_of_a_search_are_no_annotation_but_short_starts_of_genes_are(cli, tmp_path):
    sites = cli("search", "--peaks", PEAKS, "--genome", GENOME, "--motifs", MOTIFS).out / "sites.bed"
    assert "sites of motifs" in cli("annotate", "--peaks", PEAKS, "--annotation", sites, code=1).stderr
    starts = [("UP", "+", 100), ("UP", "+", 200), ("DOWN", "-", 800), ("DOWN", "-", 900)]
    lines = (f"chr1\t{at}\t{at + 11}\t{gene}\t0\t{strand}\n" for gene, strand, at in starts)
    (tmp_path / "starts.bed").write_text("".join(lines))
    assert sorted(read_annotation(tmp_path / "starts.bed").table.gene) == ["DOWN", "UP"]


def test_only_a_search_takes_a_contig_as_a_sequence(cli, tmp_path):
    (tmp_path / "contig.fa").write_text(">contig\n" + "ACGGT" * 200_001 + "\n")
    given = "--sequences", tmp_path / "contig.fa", "--motifs", MOTIFS
    assert (cli("search", *given).out / "sites.bed").exists()
    assert "--genome" in cli("locations", *given, code=1).stderr
