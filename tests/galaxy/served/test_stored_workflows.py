"""The workflows as users saved them from release 0.1.0 still import, run and find what was planted."""

import re

import pytest
import yaml
from histories import History
from programs import ROOT
from tutorials import SIMULATED

STORED = ROOT / "test-data/stored/workflows"
DATA = ROOT / "test-data/galaxy"
GENOME = {"Genome": SIMULATED / "genome.fa.gz"}
UPSTREAM = {"Expression table": SIMULATED / "expression.tsv", "Signalling network": SIMULATED / "network.sif"}
FINDERS = {"Peaks of the first finder": "sharp", "Peaks of the second finder": "blunt"}
# By the workflow: its datasets, and an output with a line that it must have.
CASES = {
    "chip-seq": (GENOME | {"Peaks": SIMULATED / "sharp_1.narrowPeak.gz"}, "Co-factors", r"MA0114\.5\tHNF4A\t.*\ttrue"),
    "model-comparison": (GENOME | {"Motif table": DATA / "experiments.tsv"}, "Experiments", r"replicate 1\t"),
    "upstream-from-genome": (UPSTREAM | GENOME | {"Gene annotation": SIMULATED / "genes.gtf"}, "Regulators", "KINASE1"),
    "upstream-from-promoters": (UPSTREAM | {"Promoters": DATA / "demo_promoters.fa.gz"}, "Regulators", "KINASE1"),
}


def start(server, name):
    history = History(server)
    files = CASES[name][0]
    inputs = dict(zip(files, history.upload_all([(path.name, path) for path in files.values()]), strict=True))
    if name == "model-comparison":
        for label, finder in FINDERS.items():
            inputs[label] = history.upload_list([("replicate 1", SIMULATED / f"{finder}_1.narrowPeak.gz")])
        inputs["Fewest peaks"] = 50
    workflow = server.workflows.import_workflow_dict(yaml.safe_load((STORED / f"{name}.gxwf.yml").read_text()))
    return history, history.invoke(workflow, inputs)


@pytest.fixture(scope="module")
def started(server):
    return {name: start(server, name) for name in CASES}


@pytest.mark.parametrize("name", sorted(path.name.removesuffix(".gxwf.yml") for path in STORED.iterdir()))
def test_runs_on_todays_tools(started, name):
    history, invocation = started[name]
    _, output, line = CASES[name]
    assert re.search(f"^{line}", history.content(history.finish(invocation)[output]).decode(), re.MULTILINE)
