from dataclasses import replace

import pandas as pd
import pytest

import sitesift
from sitesift.analyses.compare.report import blocks
from sitesift.core import limits
from sitesift.motifs.similarity import Targets
from sitesift.report.blocks import AlignedLogos
from worlds import MOTIFS, ROOT, library, table, word_motif

QUERIES = ROOT / "test-data/galaxy/queries.jaspar"


def test_relations_tell_a_look_alike_from_a_piece_and_from_nothing():
    known = library(word_motif("long", "TTCAGCACCATGGACAGCGC"), word_motif("other", "ATGACTCATC"))
    queries = [word_motif("turned", "GATGAGTCAT"), word_motif("piece", "GGACAGCGC"), word_motif("new", "AAAATTTTAA")]
    best = sitesift.compare(library(*queries), known).best
    assert best.relation.tolist() == ["look-alike", "partial", "not significant"]
    assert best[["motif_id", "offset", "strand"]].head(2).to_numpy().tolist() == [["other", 0, "-"], ["long", -11, "+"]]


def test_a_library_against_itself_gives_a_non_redundant_one():
    fungi = sitesift.jaspar("fungi")
    result = sitesift.compare(fungi)
    assert result.against_itself
    assert sorted(result.groups.motif_id) == sorted(motif.id for motif in fungi)
    assert result.groups.similarity.min() >= 0.75
    firsts = result.groups.drop_duplicates("group")
    assert firsts.motif_id.tolist() == firsts.representative.tolist()
    assert sorted(firsts.motif_id) == sorted(motif.id for motif in result.nonredundant)
    targets = Targets(result.nonredundant.motifs)
    assert all((targets.align(motif).similarity >= 0.75).sum() == 1 for motif in result.nonredundant)
    backwards = sitesift.compare(replace(fungi, motifs=fungi.motifs[::-1]), options=sitesift.CompareOptions(threads=2))
    pd.testing.assert_frame_equal(backwards.groups, result.groups)


def test_the_motif_between_two_others_represents_them():
    words = {"a": "CCGTTGACAT", "middle": "CCGTTGACTA", "z": "GGGTTGACTA"}
    motifs = library(*(word_motif(id, word) for id, word in words.items()))
    options = sitesift.CompareOptions(min_similarity=0.7)
    assert set(sitesift.compare(motifs, options=options).groups.representative) == {"middle"}


def test_the_report_draws_the_alignment_of_the_table():
    result = sitesift.compare(sitesift.read_motifs(QUERIES), sitesift.read_motifs(MOTIFS))
    query, match = next(block for block in blocks(result) if isinstance(block, AlignedLogos)).rows
    assert (query.motif.id, match.motif.id, match.offset, match.reverse) == ("piece", "TOY0003.2", -1, True)


@pytest.mark.parametrize("query", [["--query", QUERIES], []])
def test_the_command_writes_a_library_that_reads_back(cli, query):
    out = cli("compare", *query, "--motifs", MOTIFS, report=True).out
    kept = sitesift.read_motifs(out / "nonredundant.jaspar")
    assert {motif.id for motif in kept} == set(table(out / "groups.tsv").representative)
    assert list(table(out / "matches.tsv"))[:9] == [
        *("query", "motif_id", "name", "family", "similarity", "offset", "strand", "p_value", "q_value")
    ]


def test_too_many_pairs_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MOTIF_PAIRS", 8)
    with pytest.raises(sitesift.InputError, match="pairs"):
        sitesift.compare(sitesift.read_motifs(MOTIFS))
