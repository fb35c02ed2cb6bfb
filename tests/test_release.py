"""What the manual of version 0.1.0 shows still works."""

import inspect
import json
import re
import shutil
from dataclasses import fields

import pytest

import sitesift
from manual import run_examples
from sitesift.cli.parsing import arguments_of
from worlds import GENOME, PEAKS, ROOT

STORED = ROOT / "test-data/stored"
PAGES = dict(re.findall(r"^## (\S+)\n(.*?)(?=^## |\Z)", (STORED / "examples_0.1.0.md").read_text(), re.M | re.S))
NAMES = json.loads((STORED / "names_0.1.0.json").read_text())


@pytest.mark.parametrize("page", PAGES)
def test_examples_run_in_a_fresh_folder(page, tmp_path):
    run_examples(PAGES[page], tmp_path)


def test_the_readmes_two_examples_share_a_folder_with_the_upgrade_step(tmp_path):
    shutil.copy(PEAKS, tmp_path / "YY1.narrowPeak")
    shutil.copy(GENOME, tmp_path / "hg19.fa")
    first, second = re.findall(r"^sitesift .*", PAGES["README.md"], re.M)
    run_examples(f"```sh\n{first}\n{second} --overwrite\n```", tmp_path)
    assert {"aucs.tsv", "enrichment.tsv"} <= {path.name for path in (tmp_path / "out").iterdir()}


@pytest.mark.parametrize("name", NAMES["api"])
def test_public_names_keep_their_arguments(name):
    assert name in sitesift.__all__
    if arguments := set(NAMES["api"][name].split()):
        assert arguments <= set(inspect.signature(getattr(sitesift, name)).parameters)


@pytest.mark.parametrize("command", NAMES["commands"])
def test_commands_keep_their_options(command):
    assert set(NAMES["commands"][command].split()) <= {field.name for field in fields(arguments_of(command))}
