"""Factor activity on simulated worlds whose answers are known."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import sitesift
from sitesift import ActivityOptions, Conditions, GeneList, InputError, OptionError, SequenceSet, activity
from sitesift.analyses.activity.report import blocks
from sitesift.cli.main import main
from sitesift.core.regulons import Regulons
from sitesift.report.blocks import Plot
from worlds import (
    GENOME,
    INPUTS,
    MOTIFS,
    PEAKS,
    library,
    plant,
    random_dna,
    random_motifs,
    sequences,
    table,
    word_motif,
)

FIRST, SECOND = "TGACTCATCGGA", "CCGGAAGTTACG"
LIBRARY = library(
    word_motif("first", FIRST, "ONE"),
    word_motif("second", SECOND, "TWO"),
    word_motif("straddling", "CATCGGATTAGC", "PIECE"),  # shares seven letters with FIRST, yet is no look-alike
    *random_motifs(0, 20),
)
GENES = [f"G{number}" for number in range(900)]


def promoters():
    """The first 100 genes have FIRST, and the next 100 SECOND."""
    letters = random_dna(1, len(GENES), 150)
    plant(letters, FIRST, range(100), 40)
    plant(letters, SECOND, range(100, 200), 70)
    return SequenceSet.from_letters(letters, GENES)


def of_genes(values, measure="value", options=None, **more):
    conditions = Conditions(pd.DataFrame({"gene": GENES, "symbol": ""}), pd.DataFrame(values), measure)
    return activity(conditions, LIBRARY, options, known=promoters(), **more)


def marks(result):
    """Each condition's independent motifs, with their signs."""
    return {(row.condition, row.motif_id, int(np.sign(row.z))) for row in result.signals.itertuples()}


def change(seed, first=0.0, second=0.0):
    return np.random.default_rng(seed).normal(size=len(GENES)) + np.repeat([first, second, 0], [100, 100, 700])


def test_each_set_is_marked_by_its_own_motif_and_not_by_a_piece_of_it():
    every = promoters()
    sets = {"a": every.take(np.arange(100)), "b": every.take(np.arange(100, 200)), "c": every.take(np.arange(200, 900))}
    result = activity(sets, LIBRARY)
    assert {mark for mark in marks(result) if mark[2] > 0} == {("a", "first", 1), ("b", "second", 1)}
    piece = result.motifs.set_index(["condition", "motif_id"]).loc["a", "straddling"]
    assert piece.q_value < 1e-6 and not piece.independent
    assert result.conditions.sequences.tolist() == [100, 100, 700]
    assert isinstance(blocks(result)[1], Plot)


def test_both_directions_count_and_the_strongest_comes_first():
    result = of_genes({"x": change(0, first=1, second=-2), "noise": change(1)})
    assert marks(result) == {("x", "first", 1), ("x", "second", -1)}
    assert result.motifs.motif_id[:2].tolist() == ["second", "first"]
    assert result.factors.gene[:2].tolist() == ["TWO", "ONE"]
    assert np.sign(result.factors.z[:2]).tolist() == [-1, 1]


def test_counts_are_compared_with_the_mean_of_the_samples():
    usual = 6 + 2 * change(2, second=1)  # genes with SECOND are high in every sample, which marks none
    counts = {name: depth * 2 ** (usual + 0.2 * change(depth)) for name, depth in (("a", 1), ("b", 3), ("c", 9))}
    counts["a"][:100] *= 4
    result = of_genes(counts)
    assert result.measure == "level"
    assert marks(result) == {("a", "first", 1), ("b", "first", -1), ("c", "first", -1)}
    assert ("c", "second", 1) in marks(of_genes(counts, options=ActivityOptions(values="changes")))


def test_counts_of_unlike_cell_types_are_levels_too():
    counts = {"a": 50 * 2 ** change(0, first=2), "b": 500 * 2 ** change(1, second=2)}
    result = of_genes(counts)
    assert result.measure == "level"
    assert marks(result) == {("a", "first", 1), ("a", "second", -1), ("b", "first", -1), ("b", "second", 1)}


def test_a_motif_is_in_the_group_that_it_resembles_most():
    # Own has 10 of 12 letters in common with stranger, which marks another set, and 11 with kin.
    words = {"stranger": "TGACTCATCGGA", "own": "TGACTCATCGTT", "kin": "CGACTCATCGTT"}
    motifs = library(*(word_motif(id, word, id.upper()) for id, word in words.items()), *random_motifs(0, 20))
    letters = random_dna(1, 900, 150)
    plant(letters, words["stranger"], range(300), 40)
    plant(letters, words["own"], range(300, 400), 40)
    every = sequences(letters)
    sets = {name: every.take(rows) for name, rows in zip("abc", np.split(np.arange(900), [300, 400]), strict=True)}
    result = activity(sets, motifs)
    groups = result.motifs.query("condition == 'b'").set_index("motif_id").group
    assert groups.own == groups.kin != groups.stranger
    assert result.signals.query("z > 0").group.tolist() == [groups.stranger, groups.own]


@pytest.mark.parametrize("sign", [1, -1])
def test_changes_that_go_one_way_have_no_motif_of_the_other(sign):
    markers = np.repeat([1, 0, 1, 0], [100, 100, 400, 300]) * np.abs(change(0) + 5)
    result = of_genes({"x": sign * markers}, "change")
    assert dict(zip(result.signals.motif_id, result.signals.lacking, strict=True)) == {"first": False, "second": True}
    assert "ONE" in result.answer and "TWO" not in result.answer


def test_numbered_clusters_come_in_the_order_of_their_numbers():
    every = promoters()
    result = activity({10: every.take(np.arange(100)), 2: every.take(np.arange(100, 900))}, LIBRARY)
    assert result.conditions[["condition", "sequences"]].to_numpy().tolist() == [["2", 800], ["10", 100]]


def test_factors_are_spelled_as_the_genes_are():
    motifs = library(word_motif("first", FIRST, "G7"), word_motif("second", SECOND, "g8"))
    assert set(activity({"a": GeneList(tuple(GENES[:50]))}, motifs, known=promoters()).factors.gene) == {"G7", "G8"}


def test_gene_lists_are_tested_against_all_other_genes():
    lists = {"a": GeneList(tuple(GENES[:50])), "b": GeneList((*GENES[50:100], "unknown"))}
    result = activity(lists, LIBRARY, known=promoters())
    assert marks(result) == {("a", "first", 1), ("b", "first", 1)}
    assert result.tested == len(GENES)
    assert any("unknown" in notice for notice in result.notices)


def test_known_targets_name_a_factor_without_a_motif():
    pairs = [("HIDDEN", gene, 1) for gene in GENES[300:330]] + [("IDLE", gene, 1) for gene in GENES[400:500]]
    values = change(3)
    values[300:330] -= 2
    result = of_genes({"x": values}, regulons=Regulons(pd.DataFrame(pairs, columns=["factor", "target", "sign"])))
    first = result.factors.iloc[0]
    assert (first.gene, first.motif_id, first.known_targets) == ("HIDDEN", "", 30)
    assert first.z < -5
    assert result.signals.empty and "HIDDEN" in result.answer


def test_a_place_in_several_sets_counts_once_and_in_each():
    every = promoters()
    once = activity({"a": every.take(np.arange(100)), "b": every.take(np.arange(50, 900))}, LIBRARY)
    twice = activity({"a": every.take(np.tile(np.arange(100), 2)), "b": every.take(np.arange(50, 900))}, LIBRARY)
    assert (once.tested, once.conditions.sequences.tolist()) == (900, [100, 850])
    pd.testing.assert_frame_equal(once.motifs, twice.motifs)


def test_row_order_and_threads_change_nothing():
    order = np.random.default_rng(0).permutation(len(GENES))
    values = pd.DataFrame({"x": change(0, first=1)})
    shuffled = Conditions(pd.DataFrame({"gene": np.array(GENES)[order], "symbol": ""}), values.iloc[order])
    other = activity(shuffled, LIBRARY, ActivityOptions(threads=2), known=promoters().take(order[::-1]))
    pd.testing.assert_frame_equal(other.motifs, of_genes(values).motifs, check_exact=True)


def test_sets_of_unlike_lengths_are_cut_to_one():
    short, long = random_dna(4, 200, 100), random_dna(5, 200, 400)
    plant(short, FIRST, range(100), 45)
    result = activity({"short": sequences(short), "long": sequences(long)}, LIBRARY)
    assert ("short", "first", 1) in marks(result)
    assert result.conditions.composition_share.max() < 0.3


def test_noise_and_functions_of_composition_call_nothing():
    random = np.random.default_rng(6)
    lengths = random.integers(100, 400, 3000)
    letters = [
        row[:n] for row, n in zip(random_dna(7, 3000, 400, random.uniform(0.3, 0.7, (3000, 1))), lengths, strict=True)
    ]
    gc = np.array([np.isin(row, (1, 2)).mean() for row in letters])[:, None]
    curves = np.sin(gc * random.uniform(5, 25, 50)) * np.log(lengths)[:, None]
    steps = gc + lengths[:, None] / 2000 > random.uniform(0.5, 0.75, 50)
    values = pd.DataFrame(np.hstack([random.standard_t(1, (3000, 50)), curves, steps])).add_prefix("c")
    genes = pd.DataFrame({"gene": [f"G{number}" for number in range(3000)], "symbol": ""})
    result = activity(Conditions(genes, values, "change"), LIBRARY, known=SequenceSet.from_letters(letters, genes.gene))
    assert result.signals.condition.nunique() <= 0.07 * values.shape[1]


def test_nothing_found_is_a_result_with_a_report(tmp_path):
    result = of_genes({"noise": change(1), "flat": np.zeros(len(GENES))})
    assert result.signals.empty
    sitesift.save(result, tmp_path)
    assert (tmp_path / "figures/heat-map.svg").exists()


def test_one_peak_file_is_tested_by_strength():
    peaks, motifs = sitesift.read_peaks(PEAKS), sitesift.read_motifs(MOTIFS)
    genome = sitesift.open_genome(GENOME)
    weaker = replace(peaks, table=peaks.table.assign(strength=-peaks.table.strength))
    forward, backward = (activity({"x": one}, motifs, genome=genome) for one in (peaks, weaker))
    assert forward.measure == "strength"
    assert forward.matrix.x.tolist() == pytest.approx((-backward.matrix.x).tolist(), abs=1e-4)


def test_refusals():
    every = promoters()
    with pytest.raises(InputError, match="strength"):
        activity({"a": every}, LIBRARY)
    with pytest.raises(InputError, match="same sets"):
        activity({"a": every, "b": every}, LIBRARY)
    with pytest.raises(InputError, match="one kind"):
        activity({"a": every, "b": GeneList(("G1",))}, LIBRARY, known=every)
    with pytest.raises(OptionError, match="promoters"):
        activity({"a": GeneList(("G1",))}, LIBRARY)


def test_command_takes_a_table_with_an_annotation(tmp_path):
    genes = INPUTS / "genes"
    words = ["--table", genes / "clean_de.tsv", "--annotation", genes / "clean.gtf", "--genome", GENOME]
    assert main(["activity", *map(str, [*words, "--motifs", MOTIFS, "--no-report", "--out", tmp_path])]) == 0
    first = table(tmp_path / "motifs.tsv").iloc[0]
    assert (first.condition, first["name"], first.independent) == ("clean_de", "TFB", True)


def test_tables_of_fold_changes_given_as_sets_keep_their_directions(tmp_path):
    genes = INPUTS / "genes"
    turned = sitesift.read_expression(genes / "clean_de.tsv").table.eval("log2_fold_change = -log2_fold_change")
    turned[1:].to_csv(tmp_path / "turned.csv", index=False)
    words = [f"--set=a={genes}/clean_de.tsv", f"--set=b={tmp_path}/turned.csv", f"--annotation={genes}/clean.gtf"]
    assert main(["activity", *words, f"--genome={GENOME}", f"--motifs={MOTIFS}", f"--out={tmp_path}/out"]) == 0
    z = table(tmp_path / "out/motifs.tsv").query("name == 'TFB'").set_index("condition").z
    assert z.a > 2 and z.b < -2


def test_peaks_with_an_annotation_are_told_to_leave_it_out(tmp_path, capsys):
    words = [f"--set={PEAKS}", f"--annotation={INPUTS}/genes/clean.gtf", f"--genome={GENOME}"]
    assert main(["activity", *words, f"--out={tmp_path}"]) == 2
    assert "leave out --annotation" in capsys.readouterr().err


def test_gene_lists_without_promoters_are_told_what_they_need(tmp_path, capsys):
    words = [f"--set={INPUTS}/genes/clean_{side}.txt" for side in ("yes", "no")]
    assert main(["activity", *words, f"--out={tmp_path}"]) == 1
    assert "--promoters" in capsys.readouterr().err
