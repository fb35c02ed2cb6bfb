"""What all commands promise: messages, whole outputs, reports and the demo."""

import gzip
import json
import re
import resource
import shutil
import signal
import subprocess
import sys
import time
from base64 import b64decode
from fnmatch import fnmatch
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest
from pypdf import PdfReader

from sitesift.cli.main import main
from sitesift.cli.parsing import COMMANDS
from sitesift.cli.tools import TOOLS
from sitesift.formats.folder import REPORT_FILES, read_record
from worlds import DEMO, GENOME, INPUTS, MOTIFS, PEAKS, table

ROC = ("roc", "--peaks", PEAKS, "--genome", GENOME, "--motifs", MOTIFS)
REPORT_SUFFIXES = (".pdf", ".html", ".svg", ".json")


def report_text(out):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(out / "report.pdf").pages).split())


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def tables(folder):
    return {name: text for name, text in contents(folder).items() if name.suffix not in REPORT_SUFFIXES}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    out = tmp_path_factory.mktemp("demo")
    assert main(["demo", "--out", str(out)]) == 0
    return out


def test_the_demo_runs_every_tool_and_finds_what_is_there(demo):
    assert all(any(folder.name.startswith(tool) for folder in demo.iterdir()) for tool in COMMANDS if tool != "demo")
    assert all("Methods The analysis used sitesift" in report_text(folder) for folder in demo.iterdir())
    assert table(demo / "enrich-p73/enrichment.tsv").family[0] == "p53-related factors"
    assert table(demo / "cotf/spacings.tsv").gap[0] == 7
    assert table(demo / "regulators/regulators.tsv").node[0] == "KINASE1"


def test_the_demo_runs_twice(demo, tmp_path):
    again = shutil.copytree(demo, tmp_path / "again")
    assert main(["demo", "--out", str(again), "--no-report"]) == 0
    assert tables(again) == tables(demo)


def test_each_tool_declares_its_outputs(demo):
    for folder in demo.iterdir():
        for name, entry in read_record(folder).items():
            assert any(fnmatch(name, pattern) for pattern in (*TOOLS[entry.tool].outputs, *REPORT_FILES)), entry.tool


def test_every_report_lists_a_table_and_shows_its_figures(demo):
    for folder in demo.iterdir():
        page = (folder / "report.html").read_text()
        figures = [path.read_bytes() for path in folder.glob("figures/*.svg")]
        assert 'class="listing"' in page, folder.name
        assert len(page) < 5_000_000
        assert all(ElementTree.fromstring(svg).tag.endswith("svg") for svg in figures)
        assert sorted(map(b64decode, re.findall(r'svg\+xml;base64,([^"]*)', page))) == sorted(figures)


def test_methods_name_the_genome_and_the_library(demo):
    methods = report_text(demo / "cotf").partition("The analysis used")[2]
    assert ("genome.fa.gz" in methods, "JASPAR" in methods) == (True, True)


def test_a_chained_report_has_the_first_datasets_name(cli, tmp_path):
    world = DEMO / "simulated"
    expression = shutil.copy(world / "expression.tsv", tmp_path / "nutlin.tsv")
    genes = "--annotation", world / "genes.gtf", "--genome", world / "genome.fa.gz"
    sets = cli("promoters", "--expression", expression, *genes).out
    enriched = cli("enrich", "--yes", sets / "yes.fa", "--no", sets / "no.fa").out
    last = cli("regulators", "--factors", enriched / "factors.tsv", "--network", world / "network.sif", report=True)
    assert PdfReader(last.out / "report.pdf").metadata.title == "nutlin"

    (enriched / "factors.tsv").write_text("RELA\nSRF\n")  # now it is the user's own list
    last = cli("regulators", "--factors", enriched / "factors.tsv", "--network", world / "network.sif", report=True)
    assert PdfReader(last.out / "report.pdf").metadata.title == "factors"


def test_a_bug_keeps_its_traceback(cli, monkeypatch):
    monkeypatch.setattr("sitesift.arguments.read_peaks", lambda path, **named: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        cli(*ROC)


def test_running_out_of_memory_is_a_message(cli, monkeypatch):
    monkeypatch.setattr("sitesift.arguments.read_peaks", lambda path, **named: np.empty(2**60, np.uint8))
    run = cli(*ROC, code=1)
    assert (run.stderr.startswith("error: there is not enough memory"), run.out.exists()) == (True, False)


@pytest.mark.parametrize("name", ["enrichment", "profile", "targets", "cofactors", "spacings", "regulators", "aucs"])
def test_other_results_are_not_taken_for_factors(name, demo, cli):
    given = min(demo.glob(f"*/{name}.tsv"))
    run = cli("regulators", "--factors", given, "--network", DEMO / "simulated/network.sif", code=1)
    assert (str(given) in run.stderr, run.out.exists()) == (True, False)


def test_two_threads_give_the_same_bytes(demo, tmp_path):
    program("demo", "--out", tmp_path, "--threads", 2, stdout=subprocess.DEVNULL).communicate()
    assert contents(tmp_path) == contents(demo)


def test_shuffled_rows_give_the_same_bytes(demo, tmp_path, monkeypatch):
    data = shutil.copytree(DEMO, tmp_path / "data")
    for path in [*data.glob("*.gz"), *(data / "simulated").iterdir()]:
        text = (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode()
        rows = re.findall(r">[^>]*", text) or text.splitlines(keepends=True)
        header = int(path.suffix == ".tsv")
        path.write_text("".join(rows[:header] + Random(0).sample(rows[header:], len(rows) - header)))
    monkeypatch.setattr("sitesift.cli.demo.DATA", data)
    assert main(["demo", "--out", str(tmp_path / "out"), "--no-report"]) == 0
    assert tables(tmp_path / "out") == tables(demo)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_describes_the_options(command, capsys):
    assert main([command, "--help"]) == 0
    assert "Threads to use" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ((*ROC, "--tau", 0), 2, "--tau must be a whole number from 1 to 100, not 0"),
        ((*ROC, "--tau", "many"), 2, "--tau"),
        ((*ROC, "--motif", "TFAA"), 1, "Did you mean TFA"),
        (ROC[:3], 2, "name a motif"),
        ((*ROC[:3], "--motif", "CTCF"), 2, "give either --peaks with --genome"),
        (("roc", "--sequences", "absent.fa", "--motif", "CTCF"), 1, "absent.fa: cannot be read: No such file"),
        (("roc", "--sequences", INPUTS, "--motif", "CTCF"), 1, "cannot be read: Is a directory"),
        (("enrich", "--yes", PEAKS), 2, "give --genome"),
        (("enrich", "--yes", GENOME, "--genome", GENOME), 1, "this is the genome"),
        (("search", "--genome", GENOME, "--p-value", 0.1, "--matrix-cutoff", 0.9), 2, "give only one of"),
    ],
)
def test_mistakes_get_one_message_and_no_output(words, code, message, cli):
    run = cli(*words, code=code)
    assert (message in run.stderr, run.stderr.startswith("error: "), run.out.exists()) == (True, True, False)


def test_notices_and_awkward_text_reach_the_report(cli, tmp_path):
    name = '-a $x^2$ <b> \\é "it\'s"'
    (tmp_path / "words.json").write_text(json.dumps([f"--name={name}"]))
    run = cli(
        "roc", "--peaks", INPUTS / "peaks/centred.bed3", *ROC[3:], f"--arguments={tmp_path}/words.json", report=True
    )
    assert name in report_text(run.out)
    assert "No summits are given for 30 peaks" in report_text(run.out)


def program(*words, **settings):
    return subprocess.Popen(
        [sys.executable, "-m", "sitesift", *map(str, words)], stderr=subprocess.PIPE, text=True, **settings
    )


def test_a_full_disk_keeps_the_earlier_result(cli):
    search = "search", "--genome", GENOME, "--motifs", MOTIFS
    out = cli(*search).out
    before = contents(out)
    job = program(
        *search,
        "--p-value",
        0.5,
        "--out",
        out,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500_000,) * 2),
    )
    assert job.communicate()[1].startswith(f"error: cannot write to {out}")
    assert (job.returncode, contents(out)) == (1, before)


@pytest.mark.parametrize("kill", [signal.SIGTERM, signal.SIGKILL])
def test_a_killed_job_leaves_nothing_that_looks_finished(kill, cli, tmp_path):
    out = cli("search", "--genome", GENOME, "--motifs", MOTIFS).out
    before = contents(out)
    (tmp_path / "genome").write_text("".join(f">c{number}\n{'TGCCAGATCAAA' * 1000}\n" for number in range(1000)))
    job = program("search", "--genome", tmp_path / "genome", "--motifs", MOTIFS, "--p-value", 0.5, "--out", out)
    try:
        deadline = time.time() + 120
        while not any(path.stat().st_size for path in out.rglob("*.part")):  # the first of many millions of sites
            assert time.time() < deadline
            time.sleep(0.05)
    finally:
        job.send_signal(kill)
    job.communicate()
    left = contents(out)
    assert {name: left[name] for name in before} == before
    assert {name.suffix for name in left.keys() - before.keys()} == ({".part"} if kill == signal.SIGKILL else set())
