import numpy as np
import pandas as pd
import pytest

import sitesift
from sitesift import SequenceSet
from sitesift.analyses.discover import analysis
from sitesift.analyses.discover.report import blocks
from sitesift.cli.main import main
from sitesift.core.sequences import decode, encode, reverse_complement
from sitesift.report.blocks import AlignedLogos, Table
from worlds import DEMO, GENOME, MOTIFS, PEAKS, library, plant, random_dna, sequences, table, word_motif

KNOWN = library(word_motif("M1", "GATTGCAGCG", "Known"), word_motif("M2", "CCTTATCTAA", "Other"))
SITE, PARTNER = "GATTGCAGCG", "AACGGTTGAC"


def planted(*words, seed=0, count=150, length=100):
    """Each word in every other sequence, at varying places that do not overlap."""
    letters = random_dna(seed, count, length)
    random = np.random.default_rng(seed)
    room = length // len(words)
    for number, word in enumerate(words):
        rows = random.choice(count, count // 2, replace=False)
        plant(letters, word, rows, number * room + random.integers(room - len(word), size=len(rows)))
    return letters


def discover(yes, no=None, **options):
    return sitesift.discover(sequences(yes), None if no is None else sequences(no), KNOWN, **options)


def spells(consensus, word):
    return consensus.strip("N") in (word, decode(reverse_complement(encode(word))))


@pytest.fixture(scope="module")
def two_motifs():
    return discover(planted(SITE, PARTNER))


def test_finds_each_planted_motif_and_then_stops(two_motifs):
    rows = two_motifs.discovered.set_index("status")
    assert sorted(rows.index) == ["known", "new"]
    assert spells(rows.consensus["known"], SITE) and spells(rows.consensus["new"], PARTNER)
    assert rows.best_match["known"] == "Known"
    assert rows.share.tolist() == pytest.approx([0.5, 0.5], abs=0.03)
    assert rows.z.is_monotonic_decreasing and (rows.q_value < 1e-10).all()
    assert two_motifs.verdict == "found"


def test_sites_spell_their_motif_on_their_strand(two_motifs):
    text = dict(zip(two_motifs.yes.names, two_motifs.yes.strings(), strict=True))
    for motif in two_motifs.motifs:
        sites = two_motifs.sites.query("motif_id == @motif.id")
        words = [encode(text[site.chrom][site.start : site.end]) for site in sites.itertuples()]
        read = [reverse_complement(w) if strand == "-" else w for w, strand in zip(words, sites.strand, strict=True)]
        assert sum(decode(word) == motif.consensus for word in read) == 75
        assert len(sites) == motif.sites


def test_report_aligns_each_motif_with_its_match(two_motifs):
    report = blocks(two_motifs)
    assert len(next(block for block in report if isinstance(block, Table)).rows) == 2
    logos = [block.rows for block in report if isinstance(block, AlignedLogos)]
    found, match = logos[two_motifs.discovered.status.tolist().index("known")][:2]
    assert (match.motif.id, match.offset) == ("M1", 0)
    assert match.reverse == (found.motif.consensus != SITE)


@pytest.mark.parametrize(
    ("word", "palindrome"),
    [("CACGTG", True), ("CGGANNNNNNNNNTCCG", True), ("TCAGCACCNNNNNNNGGACAGCTTCAT", False)],
)
def test_widths_follow_the_data(word, palindrome):
    letters = random_dna(1, 200, 80)
    offsets = np.random.default_rng(1).integers(15, 35, 160)
    for position, letter in enumerate(word):
        if letter != "N":
            plant(letters, letter, range(160), offsets + position)
    [row] = discover(letters).discovered.itertuples()
    assert spells(row.consensus, word)
    assert (row.width, row.palindrome) == (len(word), palindrome)


def test_a_motif_too_weak_to_beat_shuffles_is_shown_by_its_position():
    letters = random_dna(2, 400, 200)
    plant(letters, "TGACCAG", range(45), np.random.default_rng(2).integers(85, 110, 45))
    [row] = discover(letters).discovered.itertuples()
    assert spells(row.consensus, "TGACCAG") and row.test == "central" and row.median_distance < 15


def test_a_motif_that_both_sets_hold_is_left_out():
    yes, no = random_dna(3, 200, 100), random_dna(4, 200, 100)
    for letters in (yes, no):
        plant(letters, SITE, range(150), np.arange(150) % 11 + 40)
    plant(yes, PARTNER, range(0, 200, 2), np.arange(100) % 25)
    [consensus] = discover(yes, no).discovered.consensus
    assert spells(consensus, PARTNER)


def test_erasing_a_gc_rich_motif_leaves_no_false_one():
    yes = random_dna(5, 1500, 100, gc=0.4)
    plant(yes, "GCGCCCCCTGGTGGC", range(1200), np.arange(1200) % 40 + 20)
    assert len(discover(yes, random_dna(6, 1500, 100, gc=0.4)).discovered) == 1


def test_random_dna_seldom_gives_a_motif_even_if_yes_is_richer_in_gc():
    verdicts = []
    for seed in range(6):
        gc = np.random.default_rng(seed).uniform(0.35, 0.6, (80, 1))
        yes = random_dna(seed, 80, 100, gc + 0.08)
        verdicts.append(discover(yes, random_dna(100 + seed, 80, 100, gc) if seed % 2 else None).verdict)
    assert verdicts.count("nothing") >= 5


def test_half_sites_are_named_as_parts():
    letters = random_dna(7, 300, 100)
    plant(letters, "TCAGCACCATGGACAGCGCTTAGGCA", range(150), np.arange(150) % 60)
    plant(letters, "GGACAGCG", range(150, 270), np.arange(120) % 90)
    found = discover(letters).discovered
    assert found.width.tolist() == [26, 8]
    assert (found.status[1], found.part_of[1]) == ("part", found.motif_id[0])


def test_pieces_of_a_repeat_family_are_named_as_repeats():
    yes, random = random_dna(8, 200, 300), np.random.default_rng(8)
    element = random_dna(9, 1, 80)[0]
    for row in range(60):
        yes[row, 20:100] = np.where(random.random(80) < 0.12, yes[row, 20:100], element)
    result = discover(yes, random_dna(10, 400, 300), count=1, keep_repeats=True)
    assert result.verdict == "only_repeats" and result.discovered.status.tolist() == ["repeat"]


@pytest.mark.parametrize(("kept_in_flanks", "status"), [(0, "new"), (0.3, "repeat")])
def test_the_core_of_an_old_transposon_is_told_from_a_new_motif_by_its_flanks(kept_in_flanks, status):
    letters, [element] = random_dna(5, 200, 200), random_dna(6, 1, 90)
    kept = np.random.default_rng(7).random((40, 90)) < np.repeat([kept_in_flanks, 0.92, kept_in_flanks], 30)
    letters[:40, 55:145] = np.where(kept, element, letters[:40, 55:145])
    assert discover(letters, count=1).discovered.status.tolist() == [status]


def test_threads_and_row_order_change_nothing(two_motifs):
    letters = planted(SITE, PARTNER)
    other = discover(letters[::-1], threads=3)
    pd.testing.assert_frame_equal(other.discovered, two_motifs.discovered, check_exact=True)
    for one, same in zip(other.motifs, two_motifs.motifs, strict=True):
        assert np.array_equal(one.frequencies, same.frequencies)


def test_a_large_set_is_searched_in_part_and_counted_whole(monkeypatch):
    monkeypatch.setattr(analysis, "SEARCHED_BASES", 10_000)
    result = discover(planted(SITE, count=300), count=1)
    assert result.discovered.sites[0] == pytest.approx(150, abs=3)
    assert any("97 of the 300" in notice for notice in result.notices)


def test_a_few_long_sequences_are_searched_in_pieces():
    letters = random_dna(11, 3, 20_000)
    for offset in range(100, 20_000, 600):
        plant(letters, SITE, range(3), offset)
    [row] = discover(letters).discovered.itertuples()
    assert spells(row.consensus, SITE)
    assert row.sites == pytest.approx(102, abs=5)


@pytest.mark.parametrize("texts", [["ACGTAC"], ["A" * 50, "CA" * 40], ["ACGGTCAT" + "N" * 90] * 3])
def test_next_to_no_sequence_is_a_result(texts):
    result = sitesift.discover(SequenceSet.from_strings(texts), None, KNOWN)
    assert result.verdict == "nothing" and result.discovered.empty and blocks(result)


def test_a_no_set_too_small_to_show_a_motif_is_named_as_the_reason():
    result = discover(planted(SITE), random_dna(12, 3, 100))
    assert result.verdict == "nothing" and "No set is the smaller" in result.answer


def test_tap73_comes_out_with_both_halves():
    first = sitesift.discover(DEMO / "TAp73alpha.fa.gz", count=1).discovered.iloc[0]
    assert first.best_match in ("TP73", "TP63", "TP53") and first.width >= 16 and first.palindrome


def test_discovered_motifs_go_into_the_next_tool(tmp_path):
    def run(*words):
        assert not main([*map(str, words), "--genome", str(GENOME), "--no-report", "--out", str(tmp_path / words[0])])

    run("discover", "--yes", PEAKS, "--motifs", MOTIFS)
    found = table(tmp_path / "discover/discovered.tsv")
    assert found.best_match.tolist() == ["TFA", "TFC"]
    assert len((tmp_path / "discover/sites.bed").read_text().splitlines()) == found.sites.sum()
    run("enrich", "--yes", PEAKS, "--motifs", tmp_path / "discover/discovered.meme")
    assert table(tmp_path / "enrich/enrichment.tsv").motif_id.tolist() == found.motif_id.tolist()
