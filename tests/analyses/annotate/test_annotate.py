from dataclasses import replace
from math import exp

import numpy as np
import pandas as pd
import pytest

import sitesift
from sitesift import AnnotateOptions, Annotation, Expression, Regions
from sitesift.analyses.annotate.potential import Domains, usual_reach
from sitesift.genes.nearest import GeneStarts
from worlds import GENOME, INPUTS, MOTIFS, PEAKS, ROOT, table

GTF = INPUTS / "genes/clean.gtf"
GENES = 1500


def annotation_of(transcripts, exons=()):
    """From rows of gene, start, end and strand, all on chr1."""
    rows = pd.DataFrame(transcripts, columns=["gene", "start", "end", "strand"])
    rows = rows.assign(chrom="chr1", has_exons=bool(exons), tss=np.where(rows.strand == "+", rows.start, rows.end - 1))
    genes = rows.drop_duplicates("gene").sort_values("gene", ignore_index=True)
    genes = genes.assign(symbol=genes.gene.str.lower(), aliases=[()] * len(genes))
    parts = pd.DataFrame(exons, columns=["start", "end"], dtype=int).assign(chrom="chr1")
    return Annotation(genes, transcripts=rows, exons=parts)


def peaks_at(summits, chrom="chr1"):
    summits = np.asarray(summits, int)
    columns = {"chrom": chrom, "start": summits, "end": summits + 1, "summit": summits, "has_summit": True}
    return Regions(pd.DataFrame(columns | {"name": ".", "strand": ".", "strength": np.nan}))


def test_worked_example():
    transcripts = [("A", 10_000, 20_000, "+"), ("A", 15_000, 20_000, "+"), ("B", 300_000, 310_000, "-")]
    annotation = annotation_of(transcripts, [(10_000, 10_500), (19_000, 20_000), (300_000, 310_000)])
    expected = [
        (8_999, "A", -1001, "intergenic"),
        (9_000, "A", -1000, "promoter"),
        (10_099, "A", 99, "promoter"),
        (10_100, "A", 100, "exon"),
        (10_500, "A", 500, "intron"),
        (14_500, "A", -500, "promoter"),
        (309_899, "B", 100, "exon"),
        (309_999, "B", 0, "promoter"),
        (310_999, "B", -1000, "promoter"),
        (410_000, "B", -100_001, "intergenic"),
    ]
    result = sitesift.annotate(peaks_at([row[0] for row in expected]), annotation)
    assert list(result.peaks[["summit", "gene", "distance", "location"]].itertuples(index=False)) == expected
    b = result.genes.set_index("gene").loc["B"]
    assert (b.peaks, b.nearest_peak) == (3, 0)
    assert b.potential == pytest.approx(exp(-0.504) + exp(-0.5) + exp(-0.54))
    assert result.function == "not tested"


@pytest.mark.parametrize("span", [20, 300, 3000])
def test_distances_and_potentials_equal_a_plain_loop(span):
    random = np.random.default_rng(span)
    starts = [(random.choice(list("ABCDEF")), random.integers(span), random.choice(["+", "-"])) for _ in range(40)]
    summits = random.integers(span + 200, size=200)
    annotation = annotation_of([(gene, at, at + 1, strand) for gene, at, strand in starts])
    result = sitesift.annotate(peaks_at(summits), annotation, AnnotateOptions(reach=100))
    for peak in result.peaks.itertuples():
        least = min(abs(peak.summit - at) for _, at, _ in starts)
        signed = {(gene, (peak.summit - at) * (1 if strand == "+" else -1)) for gene, at, strand in starts}
        assert abs(peak.distance) == least
        assert (peak.gene, peak.distance) in signed
    for row in result.all_genes.itertuples():
        nearest = [min(abs(summit - at) for gene, at, _ in starts if gene == row.gene) for summit in set(summits)]
        assert row.potential == pytest.approx(sum(exp(-0.5 - 4 * one / 100) for one in nearest if one <= 100))


def test_evenly_spread_peaks_give_no_excess():
    annotation = annotation_of([("A", 2000, 9000, "+"), ("A", 2300, 9000, "+"), ("A", 6000, 9000, "+")])
    result = sitesift.annotate(peaks_at(range(9000)), annotation, AnnotateOptions(reach=1000))
    mean = Domains(GeneStarts.of(annotation), 1000).mean_weights()
    assert result.genes.potential[0] == pytest.approx(result.genes.peaks[0] * mean[0], rel=1e-4)


@pytest.mark.parametrize(("spacing", "reach"), [(50_000, 100_000), (8_000, 20_000), (2_000, 5_000)])
def test_the_reach_follows_the_genome(spacing, reach):
    annotation = annotation_of([(f"G{number}", number * spacing, number * spacing + 9, "+") for number in range(1000)])
    assert usual_reach(GeneStarts.of(annotation)) == reach


def test_chromosome_names_are_matched_and_missing_ones_told():
    annotation = annotation_of([("A", 100, 5000, "+")])
    result = sitesift.annotate(peaks_at([3000, 90], chrom=["1", "2"]), annotation)
    assert result.peaks[["gene", "location"]].to_numpy().tolist() == [["A", "gene body"], ["", ""]]
    assert result.peaks.distance.isna().tolist() == [False, True]
    assert len(result.notices) == 1
    with pytest.raises(sitesift.InputError, match="chromosome names"):
        sitesift.annotate(peaks_at([90], chrom="2"), annotation)


class World:
    """Genes of varied lengths at random places, about 60 kb apart."""

    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.starts = np.sort(self.random.integers(1_000_000, 60_000 * GENES, GENES))
        self.lengths = self.random.lognormal(10, 1, GENES).astype(int) + 1
        self.ids = [f"G{number:04}" for number in range(GENES)]
        self.annotation = annotation_of(
            list(zip(self.ids, self.starts, self.starts + self.lengths, "+" * GENES, strict=True))
        )
        self.background = self.random.integers(0, 60_000 * GENES, 1000)

    def run(self, summits, regulated, change=2, levels=np.nan, **options):
        columns = {"log2_fold_change": regulated * change, "padj": np.where(regulated, 1e-4, 0.5)}
        genes = pd.DataFrame({"gene": self.ids, "symbol": "", **columns, "mean_expression": levels})
        peaks = peaks_at(np.concatenate([summits, self.background]))
        return sitesift.annotate(peaks, self.annotation, AnnotateOptions(**options), expression=Expression(genes))

    def some(self, chances):
        return self.random.random(GENES) < chances


@pytest.mark.parametrize(
    ("change", "lost", "function"),
    [(2, False, "activates"), (-2, False, "represses"), (2, True, "represses"), (-2, True, "activates")],
)
def test_the_direction_and_the_targets_are_found(change, lost, function):
    world = World(0)
    regulated = world.some(0.1)
    direct = regulated & world.some(0.5)
    result = world.run(world.starts[direct] - 2000, regulated, change, factor_lost=lost)
    assert result.function == function
    assert ("factor_lost" in result.answer) != lost
    assert set(np.array(world.ids)[direct]) <= set(result.targets.entries) < set(np.array(world.ids)[regulated])


def test_a_table_of_only_the_changed_genes_is_told_why_it_gives_no_test():
    world = World(0)
    genes = pd.DataFrame({"gene": [*world.ids[::10], "2-Sep"], "symbol": "", "log2_fold_change": 2.0, "padj": 1e-4})
    result = sitesift.annotate(peaks_at(world.starts[::10]), world.annotation, expression=Expression(genes))
    assert result.function == "not tested" and "whole table" in result.answer
    assert any("spreadsheet date" in notice for notice in result.notices)


def shifted_peaks(world):
    regulated = world.some(0.1)
    return world.run(world.starts[regulated] + 50_000, regulated)


def dense_neighbourhoods(world):
    regulated = world.some(0.1)
    around = np.repeat(world.starts[regulated], 10)
    return world.run(around + world.random.integers(-300_000, 300_000, len(around)), regulated)


def well_expressed_genes(world):
    levels = world.random.random(GENES)
    return world.run(world.starts[world.some(levels)], world.some(0.4 * levels**2), levels=levels)


def long_genes(world):
    ranks = world.lengths.argsort().argsort() / GENES
    return world.run(world.starts[world.some(ranks)], world.some(0.4 * ranks**2))


@pytest.mark.parametrize("confounded", [shifted_peaks, dense_neighbourhoods, well_expressed_genes, long_genes])
def test_confounders_do_not_fire_the_test(confounded):
    results = [confounded(World(seed)) for seed in range(4)]
    assert np.mean([result.tests.z[0] for result in results]) < 1.2
    assert all(not result.targets.entries for result in results if result.function == "no evidence")


def test_a_cluster_of_genes_around_one_peak_is_one_piece_of_evidence():
    world = World(0)
    world.starts[:10] = 500_000 + 500 * np.arange(10)
    world.annotation = annotation_of([(id, at, at + 400, "+") for id, at in zip(world.ids, world.starts, strict=True)])
    result = world.run([502_000], np.arange(GENES) < 10)
    assert (result.tests.genes[0], result.tests.tested[0], result.function) == (10, 1, "not tested")


def test_sites_are_the_genomes_words_and_rows_keep_their_own():
    peaks, genome = sitesift.read_peaks(PEAKS), sitesift.open_genome(GENOME)
    twice = replace(peaks, table=pd.concat([peaks.table, peaks.table[:1]]))
    result = sitesift.annotate(twice, sitesift.read_annotation(GTF), motifs=sitesift.read_motifs(MOTIFS), genome=genome)
    assert result.peaks.iloc[0].equals(result.peaks.iloc[-1])
    sites = result.peaks.dropna(subset="motif_id")
    assert set(sites.motif_id) >= {"TOY0001.1", "TOY0003.2"}
    records = (record.split("\n", 1) for record in GENOME.read_text().split(">")[1:])
    letters = {header.split()[0]: lines.replace("\n", "").upper() for header, lines in records}
    for site in sites.itertuples():
        word = letters[site.chrom][site.site_start : site.site_end]
        assert site.word == (word if site.site_strand == "+" else word[::-1].translate(str.maketrans("ACGT", "TGCA")))
        assert abs(site.site_start - site.summit) <= 100


@pytest.mark.parametrize("expression", [[], ["--expression", INPUTS / "genes/deseq2_galaxy.tabular"]])
def test_the_targets_feed_promoter_sets_and_goseq(cli, expression):
    peaks = ROOT / "test-data/galaxy/promoter_peaks.bed"
    out = cli("annotate", "--peaks", peaks, "--annotation", GTF, "--reach", 1000, *expression, report=True).out
    up = set((INPUTS / "genes/clean_yes.txt").read_text().split())
    assert set(table(out / "goseq.tsv").query("target").gene) == up
    sets = cli("promoters", "--genes", out / "targets.txt", "--annotation", GTF, "--genome", GENOME).out
    assert set(table(sets / "genes.tsv").query("set == 'yes'").gene) == up


def test_peaks_far_from_all_genes_are_a_result(tmp_path):
    result = sitesift.annotate(peaks_at([900_000]), annotation_of([("A", 100, 5000, "+")]))
    sitesift.save(result, tmp_path)
    assert (len(table(tmp_path / "genes.tsv")), (tmp_path / "targets.txt").read_text()) == (0, "")
