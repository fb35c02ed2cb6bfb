"""A run touches only what an earlier run of the same tool wrote."""

import pytest

import sitesift
from sitesift.formats.folder import RECORD
from worlds import GENOME, INPUTS, MOTIFS, PEAKS

ROC = ("roc", "--peaks", PEAKS, "--genome", GENOME, "--motifs", MOTIFS, "--motif", "TFA", "--tau", 100)
SEARCH = ("search", "--genome", GENOME, "--motifs", MOTIFS)


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def put(folder, name, text="mine"):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(text)


@pytest.mark.parametrize("name", ["report.pdf", "report.html", "figures/site-map.svg", "sites.tsv", "sites.bed"])
def test_a_users_file_is_refused_before_any_input_is_read(name, cli, tmp_path):
    put(tmp_path, name)
    run = cli("search", "--genome", "absent.fa", "--motifs", MOTIFS, out=tmp_path, report=True, code=2)
    assert (name in run.stderr, "--overwrite" in run.stderr) == (True, True)
    assert contents(tmp_path) == {name: b"mine"}


def test_files_that_are_not_in_the_way_stay(cli, tmp_path):
    own = ("notes.txt", "report.pdf", "figures/mine.svg")
    for name in own:
        put(tmp_path, name)
    cli(*SEARCH, out=tmp_path)
    cli(*SEARCH, out=tmp_path)
    assert {name for name, text in contents(tmp_path).items() if text == b"mine"} == set(own)


def test_overwrite_replaces_what_it_writes_and_deletes_nothing(cli, tmp_path):
    for name in ("sites.bed", "sites.tsv", "figures/mine.svg"):
        put(tmp_path, name)
    cli(*SEARCH, "--overwrite", out=tmp_path, report=True)
    assert {name for name, text in contents(tmp_path).items() if text == b"mine"} == {"sites.tsv", "figures/mine.svg"}


def test_another_tools_result_is_refused(cli):
    out = cli(*SEARCH).out
    before = contents(out)
    run = cli("locations", *ROC[1:-2], out=out, code=2)
    assert "sites.bed, from a run of search" in run.stderr
    assert contents(out) == before


def test_tools_whose_files_differ_can_share_a_folder(cli):
    out = cli(*SEARCH, report=True).out
    before = contents(out)
    cli(*ROC, out=out)
    assert {name for name in before if contents(out)[name] != before[name]} == {RECORD}
    cli(*SEARCH, out=out, report=True)


def test_an_output_that_was_edited_is_the_users(cli):
    out = cli(*SEARCH, "--table").out
    put(out, "sites.tsv", "my notes")
    assert "sites.tsv, changed since" in cli(*SEARCH, out=out, code=2).stderr
    cli(*SEARCH, "--overwrite", out=out)
    assert (out / "sites.tsv").read_text() == "my notes"


@pytest.mark.parametrize("record", [None, "", "[]", '{"files": {"sites.bed": 1}}'])
def test_a_result_without_a_usable_record_needs_overwrite_once(record, cli):
    out = cli(*SEARCH).out
    (out / RECORD).unlink()
    if record is not None:
        put(out, RECORD, record)
    assert "0.1.0" in cli(*SEARCH, out=out, code=2).stderr
    cli(*SEARCH, "--overwrite", out=out)
    cli(*SEARCH, out=out)


def test_a_new_result_leaves_no_part_of_the_old_one(cli):
    out = cli(*ROC, "--revise", report=True).out
    cli(*ROC, out=out)
    assert contents(out) == contents(cli(*ROC).out)
    assert not (out / "figures").exists()


def test_an_output_never_replaces_an_input(cli, tmp_path):
    put(tmp_path, "factors.tsv", "TFA\n")
    words = "regulators", "--factors", tmp_path / "factors.tsv", "--network", INPUTS / "networks/clean.sif"
    assert "would replace an input" in cli(*words, "--overwrite", out=tmp_path, code=2).stderr
    assert contents(tmp_path) == {"factors.tsv": b"TFA\n"}


@pytest.mark.parametrize("name", ["figures", "sites.bed/mine.txt"])
def test_a_file_never_replaces_a_folder_or_a_folder_a_file(name, cli, tmp_path):
    put(tmp_path, name)
    cli(*SEARCH, "--overwrite", out=tmp_path, report=True, code=2)
    assert contents(tmp_path) == {name: b"mine"}


def test_a_file_that_appears_during_the_work_is_kept(cli, tmp_path, monkeypatch):
    def read_motifs(path):
        put(tmp_path, "sites.bed")
        return sitesift.read_motifs(path)

    monkeypatch.setattr("sitesift.arguments.read_motifs", read_motifs)
    cli(*SEARCH, out=tmp_path, code=2)
    assert contents(tmp_path) == {"sites.bed": b"mine"}


def test_save_follows_the_same_rule(tmp_path):
    result = sitesift.search(None, sitesift.read_motifs(MOTIFS), genome=sitesift.open_genome(GENOME))
    put(tmp_path, "sites.bed")
    with pytest.raises(sitesift.OptionError, match="`overwrite`"):
        sitesift.save(result, tmp_path, report=False)
    assert contents(tmp_path) == {"sites.bed": b"mine"}
    sitesift.save(result, tmp_path, report=False, overwrite=True)
    sitesift.save(result, tmp_path, report=False)
    assert contents(tmp_path)["sites.bed"] != b"mine"
