"""Site search against a naive scan."""

import numpy as np
import pytest

import oracles
import sitesift
from sitesift import SearchOptions, search, site_model
from sitesift.analyses.search.tiles import TILE_BASES
from sitesift.scan.models import core_weights
from sitesift.scan.pvalues import ScoreDistribution
from worlds import (
    GENOME,
    INPUTS,
    MOTIFS,
    PEAKS,
    ROOT,
    library,
    plant,
    random_dna,
    random_motifs,
    sequences,
    table,
    word_motif,
)


def naive(chromosomes, motifs, kind, cutoff_of, core_cutoff=0):
    rows = []
    for motif in motifs:
        model = site_model(motif, kind)
        cutoff = cutoff_of(model)
        for name, letters in chromosomes:
            for start, *scores in oracles.all_sites(model.weights, letters):
                word = letters[start : start + motif.width]
                for strand, score, read in zip("+-", scores, (word, oracles.flipped(word)), strict=True):
                    if score >= cutoff - 1e-7 and oracles.word_score(core_weights(motif), read) >= core_cutoff - 1e-7:
                        rows.append((name, start, start + motif.width, motif.id, strand, read))
    return sorted(rows)


def rows_of(sites):
    return list(sites[["chrom", "start", "end", "motif_id", "strand", "word"]].itertuples(index=False, name=None))


def test_a_whole_genome_by_p_value_is_complete_and_sorted(cli):
    run = cli("search", "--genome", GENOME, "--motifs", MOTIFS, "--p-value", 0.002, "--table", "--each-strand")
    genome, sites = sitesift.read_sequences(GENOME), table(run.out / "sites.tsv")
    assert list(genome.names) != sorted(genome.names)
    chromosomes, motifs = list(zip(genome.names, genome.strings(), strict=True)), sitesift.read_motifs(MOTIFS)
    assert rows_of(sites) == naive(
        chromosomes, motifs, "log_odds", lambda model: ScoreDistribution.of(model).cutoff(0.002)
    )
    assert sites.p_value.max() <= 0.002
    bed = [line.split("\t") for line in (run.out / "sites.bed").read_text().splitlines()]
    assert [(c, int(a), int(b), name.split("|")[1], strand) for c, a, b, name, _, strand in bed] == [
        row[:5] for row in rows_of(sites)
    ]
    assert len(sites.merge(table(INPUTS / "truth/sites.tsv"), on=["chrom", "start", "end", "strand"])) == 24 + 18 + 24


def test_match_cutoffs_across_tile_edges():
    regions, motifs = sequences(random_dna(1, 2, 20_005)), random_motifs(2, 2, 9)
    options = SearchOptions(matrix_cutoff=0.4, core_cutoff=0.5, table=True, threads=2, each_strand=True)
    expected = naive(list(zip(regions.names, regions.strings(), strict=True)), motifs, "match", lambda model: 0.4, 0.5)
    assert rows_of(search(regions, library(*motifs), options).sites.table) == expected


def test_overlapping_peaks_list_a_site_once_in_the_bed(cli):
    common = "--genome", GENOME, "--motifs", MOTIFS, "--p-value", 0.01
    wide, whole = cli("search", "--peaks", PEAKS, *common, "--width", 12_000, "--table").out, cli("search", *common).out
    bed = (wide / "sites.bed").read_text().splitlines()
    assert bed == [line for line in (whole / "sites.bed").read_text().splitlines() if line in set(bed)]
    assert len(table(wide / "sites.tsv").drop_duplicates(["chrom", "start", "motif_id", "strand"])) == len(bed)
    assert len(table(wide / "sites.tsv")) > 3 * len(bed)


def test_by_default_a_short_motif_gives_its_best_word_under_its_factors_name():
    regions = sequences(random_dna(3, 5, 5000))
    bed = search(regions, library(word_motif("M6", "CACGTG", "my factor"))).sites.bed
    assert len(bed) == sum(text.count("CACGTG") for text in regions.strings()) > 0
    assert set(bed["name"]) == {"my_factor|M6"}


@pytest.mark.parametrize("word", ["TGACGTCA", "CATGACGTCA", "TGACGTCATT"])
def test_a_palindromic_site_is_one_site_wherever_tiles_end(word):
    places = range(TILE_BASES - 14, TILE_BASES + 5)
    letters = np.zeros((len(places), TILE_BASES + 100), np.uint8)
    plant(letters, "CATGACGTCATT", range(len(places)), places)
    regions, motifs = sequences(letters), library(word_motif("M", word))
    twice = search(regions, motifs, SearchOptions(p_value=5e-4 if len(word) > 8 else None, each_strand=True)).sites.bed
    once = search(regions, motifs, SearchOptions(p_value=5e-4 if len(word) > 8 else None)).sites.bed
    assert (len(twice), len(once), once.chrom.nunique()) == (2 * len(places), len(places), len(places))
    assert set(once.score) == {1000}


def test_scaffolds_in_any_order_give_the_sites_of_the_same_sequences(cli, tmp_path):
    scaffolds = sequences(random_dna(4, 300, 700)).strings()
    (tmp_path / "genome.fa").write_text("".join(f">é{n * 7 % 300}\n{text}\n" for n, text in enumerate(scaffolds)))
    whole, listed = (
        cli("search", given, tmp_path / "genome.fa", "--motif", "MAX", "--table").out
        for given in ("--genome", "--sequences")
    )
    assert table(whole / "sites.tsv").chrom.nunique() > 20
    for name in ("sites.bed", "sites.tsv"):
        assert (whole / name).read_bytes() == (listed / name).read_bytes()


def test_a_motif_too_short_for_a_given_p_value_is_named():
    motifs = library(word_motif("six", "CACGTG"))
    result = search(sequences(random_dna(3, 5, 5000)), motifs, SearchOptions(p_value=1e-4))
    assert (len(result.sites.bed), result.counts.best_p_value.item()) == (0, pytest.approx(4**-6))
    assert "1 motif can give no site" in result.notices[0]


def test_no_cap_drops_sites():
    result = search(sequences(np.zeros((1, 700_000), np.uint8)), library(word_motif("A", "A" * 10)))
    assert result.sites.bed.start.tolist() == list(range(700_000 - 9))


def test_an_empty_profile_gives_empty_results(cli, tmp_path):
    (tmp_path / "profile.tsv").write_text("motif_id\tmodel\tcutoff\n")
    run = cli("search", "--genome", GENOME, "--profile", tmp_path / "profile.tsv", "--table", report=True)
    assert ((run.out / "sites.bed").read_text(), len(table(run.out / "sites.tsv"))) == ("", 0)


def test_a_stored_profile_of_format_1_still_opens(cli):
    run = cli("search", "--genome", GENOME, "--profile", ROOT / "test-data/stored/profile_v1.tsv", "--table")
    found = table(run.out / "sites.tsv").merge(
        table(INPUTS / "truth/sites.tsv"), on=["chrom", "start", "end", "strand"]
    )
    assert len(found) == 21  # the planted TFB sites that reach its cut-off
