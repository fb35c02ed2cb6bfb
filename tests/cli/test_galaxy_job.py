"""As a Galaxy job, the program names fields, inputs and outputs as Galaxy shows them."""

import subprocess
import sys
from urllib.parse import quote

import pytest
from pypdf import PdfReader

from sitesift.cli.galaxy import read_form
from sitesift.cli.tools import TOOLS
from worlds import ROOT

TOY = ROOT / "test-data/inputs"


def job(folder, command, inputs, *options):
    """Run the launcher on inputs that are linked as the wrappers link them, given as (option, name, file)."""
    words = []
    for option, name, file in inputs:
        link = f"{option}/{quote(name, safe='')}"
        (folder / option).mkdir()
        (folder / link).symlink_to(TOY / file)
        words.append(f"--{option}={link}")
    line = [sys.executable, ROOT / "tools/run.py", command, *words, *options, "--out=out"]
    return subprocess.run(line, cwd=folder, capture_output=True, text=True)


def test_labels_come_from_the_wrapper_and_its_macros():
    labels = read_form(ROOT / "tools/enrich.xml")
    assert labels.fields["seed"] == "Random seed"
    assert labels.fields["name"] == "Label of this analysis"  # through two macros
    assert labels.fields["yes"] == "Yes set"  # one field for peaks and one for sequences
    assert labels.outputs["enrichment.tsv"] == "ranked motifs"


@pytest.mark.parametrize("command", TOOLS)
def test_every_wrapper_gives_whole_labels(command):
    labels = read_form(ROOT / f"tools/{command.replace('-', '_')}.xml")
    assert labels.outputs["report.pdf"] == "report"
    assert [label for label in [*labels.fields.values(), *labels.outputs.values()] if not label or "@" in label] == []


def test_error_names_the_dataset(tmp_path):
    done = job(tmp_path, "enrich", [("yes", "YY1 peaks [rep 1]", "fasta/bad_protein.fa")])
    assert done.returncode == 1
    assert done.stderr.startswith("error: YY1 peaks [rep 1]")


def test_datasets_of_one_name_are_told_apart_by_their_fields(tmp_path):
    inputs = [("yes", "galaxy.json", "fasta/clean_windows.fa"), ("no", "galaxy.json", "fasta/bad_protein.fa")]
    assert job(tmp_path, "enrich", inputs).stderr.startswith("error: galaxy.json (No set)")
    assert not (tmp_path / "galaxy.json").exists()


def test_error_names_the_field(tmp_path):
    done = job(tmp_path, "enrich", [("yes", "peaks", "fasta/clean_windows.fa")], "--seed=-1")
    assert done.stderr.startswith("error: “Random seed”")


def test_report_names_no_flags_and_no_files(tmp_path):
    inputs = [("yes", "peaks", "fasta/clean_windows.fa"), ("motifs", "My motifs", "motifs/clean.jaspar")]
    done = job(tmp_path, "enrich", inputs)
    pages = PdfReader(tmp_path / "out/report.pdf").pages
    text = " ".join(" ".join([done.stdout, done.stderr, *(page.extract_text() for page in pages)]).split())
    assert "My motifs" in text
    assert (tmp_path / "out/answer.txt").read_text().split()[:5] == done.stdout.split()[:5] != []
    assert [word for word in ("--", ".tsv", ".pdf", ".html", "out/") if word in text] == []
