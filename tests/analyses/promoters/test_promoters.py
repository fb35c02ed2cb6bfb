"""Promoter sets."""

import pandas as pd
import pytest

import sitesift
from oracles import flipped
from sitesift import Expression, GeneList, PromotersOptions, SequenceSet, promoters
from sitesift.genes.ids import GeneIndex
from worlds import DEMO, GENOME, INPUTS, table

EXPRESSION, GTF = INPUTS / "genes/clean_de.tsv", INPUTS / "genes/clean.gtf"


@pytest.mark.parametrize(("direction", "count"), [("up", 8), ("down", 3), ("both", 11)])
def test_sets_and_sequences_are_the_true_ones(direction, count):
    inputs = sitesift.read_expression(EXPRESSION), sitesift.read_annotation(GTF), PromotersOptions(direction=direction)
    result, genome = promoters(*inputs, genome=sitesift.open_genome(GENOME)), sitesift.read_sequences(GENOME)
    chromosomes, truth = dict(zip(genome.names, genome.strings(), strict=True)), table(INPUTS / "truth/genes.tsv")
    assert (len(result.yes), len(result.no)) == (count, 11)
    for side in (result.yes, result.no):
        for name, letters in zip(side.names, side.strings(), strict=True):
            [gene] = truth[truth.gene_id == name].itertuples()
            plus = chromosomes[gene.chrom][gene.promoter_start : gene.promoter_end]
            assert letters == (plus if gene.strand == "+" else flipped(plus))


def test_a_stricter_rule_for_yes_leaves_no_as_it_is():
    known = SequenceSet.from_strings(["AACC", "GGTT", "ACGT"], ["strong", "slight", "still"])
    changes = {"gene": known.names, "symbol": "", "log2_fold_change": [3, 0.5, 0.1], "padj": [1e-20, 1e-3, 0.5]}
    result = promoters(Expression(pd.DataFrame(changes)), known, PromotersOptions(max_padj=1e-12))
    assert (list(result.yes.names), list(result.no.names)) == (["strong"], ["still"])


def test_the_genes_of_an_ambiguous_symbol_are_in_neither_set():
    known = SequenceSet.from_strings(["AACC", "GGTT", "ACGT", "TTTT"], ["E1 MYC", "E2 TWIN", "E3 TWIN", "E4 ALB"])
    result = promoters(GeneList(("MYC", "TWIN")), known)
    assert (list(result.yes.names), list(result.no.names)) == (["E1"], ["E4"])


def test_ids_match_in_order_and_are_never_guessed():
    index = GeneIndex(["ENSG01.2", "ENSG02", "AC1.1", "AC1.2", "G5"], ["Myc", "DUP", "DUP", "", "MYC"], [["NM_1.3"]])
    entries = ["ENSG01.2", "ENSG01.9", "MYC", "g5", "NM_1", "DUP", "myc", "AC1"]
    assert [index.match(entry) for entry in entries] == [
        *((0, "id"), (0, "unversioned id"), (4, "symbol"), (4, "name in any case"), (0, "other id")),
        *((-1, "ambiguous"), (-1, "ambiguous"), (-1, "unmatched")),
    ]


def test_a_promoter_fasta_stands_in_and_the_other_genes_are_no():
    known = SequenceSet.from_strings(["AACC", "GGTT", "ACGT"], ["E1 TP53 chr1:1-5", "E2|MYC", "E3::chr2:5-9(+)"])
    result = promoters(GeneList(("myc", "absent")), known)
    assert (result.yes.strings(), list(result.no.names)) == (["GGTT"], ["E1", "E3"])
    assert result.genes.set_index("entry").matched_by["absent"] == "unmatched"


def test_a_gene_starts_at_its_most_upstream_transcript(tmp_path):
    rows = [
        ("exon", 500, 600, "+", "A"),
        ("exon", 100, 200, "+", "A"),
        ("exon", 700, 900, "-", "B"),
        ("exon", 700, 800, "-", "B"),
    ]
    lines = (
        f'1\tx\t{kind}\t{start}\t{end}\t.\t{strand}\t.\tgene_id "{gene}";\n' for kind, start, end, strand, gene in rows
    )
    (tmp_path / "genes").write_text("".join(lines))
    assert sitesift.read_annotation(tmp_path / "genes").table.tss.tolist() == [99, 899]


def test_transcripts_with_one_start_give_one_promoter(cli, tmp_path):
    rows = [("a", 2000, 2500), ("b", 2000, 2900), ("c", 5000, 5500), ("d", 2300, 2900)]
    (tmp_path / "genes.bed").write_text("".join(f"chr1\t{start}\t{end}\t{name}\t0\t+\n" for name, start, end in rows))
    (tmp_path / "yes.txt").write_text("b\n")
    run = cli("promoters", "--genes", tmp_path / "yes.txt", "--annotation", tmp_path / "genes.bed", "--genome", GENOME)
    assert (run.out / "no.bed").read_text() == "chr1\t4000\t5100\tc\t0\t+\n"


@pytest.mark.parametrize("direction", ["up", "down", "both"])
def test_up_and_down_come_from_one_run(direction):
    inputs = sitesift.read_expression(EXPRESSION), sitesift.read_annotation(GTF), PromotersOptions(direction=direction)
    result = promoters(*inputs, genome=sitesift.open_genome(GENOME))
    changes = table(EXPRESSION).query("padj < 0.05").set_index("gene_id").log2FoldChange
    assert (set(result.up.names), set(result.down.names)) == (
        set(changes.index[changes > 1]),
        set(changes.index[changes < -1]),
    )
    assert result.verdict == ("enough genes" if direction == "both" else "too few genes")


def test_no_leaves_out_the_promoters_that_it_shares_with_either_direction(tmp_path):
    starts = {"up": 2000, "by_up": 2100, "down": 5000, "by_down": 5100, "far": 8000}
    (tmp_path / "bed").write_text("".join(f"chr1\t{at}\t{at + 99}\t{name}\t0\t+\n" for name, at in starts.items()))
    (tmp_path / "de").write_text("gene,log2FC,padj\nup,2,0\nby_up,0,1\ndown,-2,0\nby_down,0,1\nfar,0,1\n")
    inputs = sitesift.read_expression(tmp_path / "de"), sitesift.read_annotation(tmp_path / "bed")
    assert list(promoters(*inputs, genome=sitesift.open_genome(GENOME)).no.names) == ["far"]


def test_a_direction_without_genes_is_a_result_down_the_whole_chain(cli):
    world = DEMO / "simulated"
    genome = "--genome", world / "genome.fa.gz"
    inputs = "--expression", world / "expression.tsv", "--annotation", world / "genes.gtf", *genome
    sets = cli("promoters", *inputs, "--direction", "down", report=True).out
    compared = "--yes", sets / "yes.fa", "--no", sets / "no.fa", "--genes", sets / "genes.tsv"
    run = cli("enrich", *compared, report=True)
    enriched = run.out
    assert ("0 bytes" in run.stderr, "fisher_q" in table(enriched / "enrichment.tsv")) == (True, True)
    profile = "--profile", enriched / "profile.tsv"
    for regions in (("--peaks", sets / "yes.bed", *genome), ("--sequences", sets / "yes.fa")):
        run = cli("search", *regions, *profile, report=True)
        assert ((run.out / "sites.bed").read_text(), "0 bytes" in run.stderr) == ("", True)
    signalling = "--network", world / "network.tsv", "--phospho", world / "phosphosites.tsv"
    upstream = cli("regulators", "--factors", enriched / "factors.tsv", *signalling, report=True).out
    assert (len(table(upstream / "regulators.tsv")), table(upstream / "kinases.tsv").node[0]) == (0, "KINASE1")
