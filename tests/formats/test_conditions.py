"""Tables of many conditions, in the layouts that users bring."""

import numpy as np
import pytest

from sitesift import InputError, read_conditions
from worlds import PEAKS


@pytest.fixture
def read(tmp_path):
    def read(text, of="genes", **more):
        (tmp_path / "table").write_text(text)
        return read_conditions(tmp_path / "table", of, **more)

    return read


def test_a_column_for_each_condition(read):
    table = read("gene,day 1,day 2,length\nB,1,NA,900\nA,-2,4,800\nB,3,NA,900\n")
    assert (table.measure, table.rows.gene.tolist()) == ("value", ["A", "B"])
    assert table.values.fillna(99).to_dict("list") == {"day 1": [-2, 2], "day 2": [4, 99]}


def test_a_column_without_values_is_named(read):
    table = read("gene,day 1,day 2\nA,1,NA\nB,3,\n")
    assert list(table.values) == ["day 1"]
    assert "day 2" in table.notices[-1]


@pytest.mark.parametrize("header", ["cluster", "kmeans", "my_module"])
def test_numbered_clusters_are_labels(read, header):
    table = read(f"gene\tbaseMean\t{header}\nA\t5\t1\nB\t6\t2\nA\t5\t2\nC\t7\tNA\n")
    assert table.measure == "label"
    assert table.values.to_dict("list") == {"1": [1, 0, 0], "2": [1, 1, 0]}


def test_labels_in_any_letter_case_are_one(read):
    table = read("gene\tcluster\nA\tlate\nB\tLATE\nC\tlate\nD\tearly\n")
    assert table.values.to_dict("list") == {"early": [0, 0, 0, 1], "late": [1, 1, 1, 0]}


@pytest.mark.parametrize(("other", "expected"), [("771", 2520), ("7,71", 2.52), ("0,771", 2.52)])
def test_a_comma_marks_thousands_only_among_counts(read, other, expected):
    assert read(f"gene\ta\tb\nA\t2,520\t{other}\nB\t1,100\tNA\n").values.a[0] == expected


def test_bed_without_header_has_labels_or_values(read):
    labelled = read("".join(f"chr1\t{n}00\t{n}50\t{'ab'[n % 2]}\n" for n in range(1, 7)), "regions")
    assert labelled.values.to_dict("list") == {"a": [0, 1] * 3, "b": [1, 0] * 3}
    counts = read("chr1\t300\t400\t7\t8\t9\nchr1\t100\t200\t1\t2\t3\n", "regions")
    assert (counts.rows.start.tolist(), counts.values.to_numpy().tolist()) == ([100, 300], [[1, 2, 3], [7, 8, 9]])


def test_a_peak_file_gives_its_strengths():
    peaks = read_conditions(PEAKS, "regions")
    assert peaks.measure == "strength"
    assert peaks.values.strength.tolist() == peaks.rows.strength.tolist()


def test_contrasts_side_by_side_and_one_chosen(read):
    text = "gene\tlogFC.a\tFDR.a\tlogFC.b\tFDR.b\nA\t1\t0.5\t-Inf\t0.9\nB\tNA\tNA\t3\t0.7\n"
    table = read(text)
    assert (table.measure, table.is_selection) == ("change", False)
    np.testing.assert_array_equal(table.values[["a", "b"]], [[1, -3], [np.nan, 3]])
    assert list(read(text, contrast="b").values) == ["b"]


def test_genes_that_seurat_does_not_list_are_unchanged(read):
    header = "p_val\tavg_log2FC\tpct.1\tpct.2\tp_val_adj\tcluster\tgene\n"
    table = read(header + "A\t1e-9\t2\t.9\t.1\t1e-5\t0\tA\nB\t1e-3\t1\t.9\t.1\t1\t1\tB\n")
    assert table.is_selection
    assert table.values.to_dict("list") == {"0": [2, 0], "1": [0, 1]}


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("gene\ta\tb\nA\t1\t2\nB\t2\t3\nC\t3\tlow\n", "line 4"),
        ("gene\ta\ta\nA\t1\t2\n", "several columns"),
        ("gene\nA\nB\n", "no fold changes"),
        ("gene\tgroup\tmodule\nA\t1\t2\n", "any of group, module"),
    ],
)
def test_refusals(read, text, problem):
    with pytest.raises(InputError, match=problem):
        read(text)
