"""test-data/cases: files as other programs write them, each beside a plain file that means the same."""

import numpy as np
import pandas as pd
import pytest

import sitesift
from sitesift import InputError
from sitesift.core.changes import ChangeOptions
from sitesift.genes.ids import GeneIndex
from sitesift.motifs.factors import genes_of
from worlds import ROOT

CASES = ROOT / "test-data/cases"


def sets(path):
    """The names of the Yes and of the No genes, by their symbols where the table has them."""
    table, rule = sitesift.read_expression(path).table, ChangeOptions()
    names = table.symbol.where(table.symbol != "", table.gene)
    return sorted(names[rule.changed(table)]), sorted(names[rule.unchanged(table)])


def sizes(path):
    return [len(side) for side in sets(path)]


def summits(path):
    return sitesift.read_peaks(path).table[["chrom", "summit"]].values.tolist()


def gained(path):
    return sitesift.split_peaks(sitesift.read_peaks(path))[0].table[["chrom", "summit"]].values.tolist()


def edges(path):
    network = sitesift.read_network(
        path, columns={"source": "Gene1", "target": "Gene2"} if "direction_" in str(path) else None
    )
    return sorted(zip(network.nodes[network.edges.source], network.nodes[network.edges.target], strict=True))


def phospho(column=None):
    def read(path):
        table = sitesift.read_phospho(path, columns={"log2_fold_change": column} if column else None).table
        return table[["gene", "change", "significant"]].values.tolist()

    return read


def matrices(path):
    return [motif.frequencies.tolist() for motif in sitesift.read_motifs(path)]


def factors(path):
    return [genes_of(motif) for motif in sitesift.read_motifs(path)]


SAME = {
    sets: "bar_as_separator column_names cuffdiff_xloc deseq2_shrunk natural_log seurat_row_names",
    sizes: "cuffdiff_untested",
    summits: "counts_as_summit header_ignored homer_strand01 idr_from_zero peak_id_as_summit region_names seacr_summit",
    gained: "diff_peaks_pooled",
    edges: "direction_column omnipath_enzsub signor_repression undirected_edges",
    phospho(): "phospho_id_qvalue phospho_no_header phospho_not_significant",
    phospho("Student's T-test Difference B_Ctrl"): "perseus_two_comparisons",
    phospho("log2FC 60min"): "phospho_other_contrast",
    matrices: "consensus_first homer_same_name",
    factors: "factor_names hocomoco_mnemonic jaspar_long_name",
    lambda path: sitesift.read_gene_list(path).entries: "pasted_list",
    lambda path: sitesift.read_annotation(path).table[["gene", "tss"]].values.tolist(): "stringtie_gtf",
}
READERS = {case: read for read, cases in SAME.items() for case in cases.split()}
REFUSED = {
    "contrasts_pooled": (sets, "'B' and 'T'"),
    "msstats_contrasts": (phospho(), "'Drug vs Ctrl' and 'Inhibitor vs Drug'"),
    "factors_as_network": (edges, "table of factors"),
    "phospho_linear_ratio": (phospho("(drug) / (mock)"), "plain ratios"),
}


def file(case, stem):
    return next((CASES / case).glob(f"{stem}.*"))


@pytest.mark.parametrize("case", READERS)
def test_a_file_means_what_its_plain_twin_does(case):
    found = READERS[case](file(case, "input"))
    assert found == READERS[case](file(case, "clean"))
    assert all(found)


@pytest.mark.parametrize("case", REFUSED)
def test_a_file_that_has_no_one_meaning_is_refused(case):
    read, cause = REFUSED[case]
    with pytest.raises(InputError, match=cause):
        read(file(case, "input"))


def test_plain_ratios_can_be_named_as_such():
    table = sitesift.read_phospho(file("phospho_linear_ratio", "input"), columns={"fold_change": 2}).table
    assert table.change.tolist() == pytest.approx(np.log2([4.2, 0.21, 1.25]))


@pytest.mark.parametrize("case", ["piped_ids", "gff_prefixed_ids"])
def test_decorated_ids_match_the_genes_of_plain_ones(case):
    given, plain = (sitesift.read_expression(file(case, stem)).table.gene for stem in ("input", "clean"))
    index = GeneIndex(plain, plain)
    assert [index.match(entry)[0] for entry in given] == list(range(len(plain)))


@pytest.mark.parametrize(("direction", "count"), [("up", 30), ("down", 30), ("both", 60)])
def test_a_differential_table_gives_changed_against_unchanged_peaks(direction, count):
    given = pd.read_csv(file("diff_peaks_pooled", "input"))
    peaks = sitesift.read_peaks(file("diff_peaks_pooled", "input"))
    yes, no = sitesift.split_peaks(peaks, options=ChangeOptions(direction=direction))
    assert (len(yes), set(no.table.end)) == (count, set(given.end[given.FDR > 0.5]))
    assert (set(yes.table.end) <= set(given.end[given.Fold > 0])) == (direction == "up")
    assert sitesift.split_peaks(yes, no) == (yes, no)


def test_a_table_of_changed_peaks_alone_gives_no_no_set(tmp_path):
    (tmp_path / "table").write_text("Chr,Start,End,Conc,Fold,FDR\nchr1,101,500,7,2.5,0.001\nchr1,901,1300,7,-3,0.01\n")
    yes, no = sitesift.split_peaks(sitesift.read_peaks(tmp_path / "table"))
    assert (yes.table.start.tolist(), no) == ([100], None)
