"""The tutorials' data as histories, and the welcome page that leads to them."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bioblend.galaxy import GalaxyInstance
from history import NewHistory
from instance import ROOT
from jinja2 import Template

SIMULATED = ROOT / "lib/sitesift/data/demo/simulated"
DATA = ROOT / "docs/tutorials/data"


@dataclass(frozen=True)
class Tutorial:
    title: str
    question: str
    workflow: str  # its file's name, without the extensions
    files: tuple[Path, ...]  # in the order of upload: a form opens on the newest that fits
    lists: tuple[Path, ...] = ()  # folders, each of which becomes a list
    to_choose: str = ""  # what the workflow's form does not preselect


TUTORIALS = (
    Tutorial(
        "ChIP-seq peaks to answers",
        "Did the ChIP work, who binds beside your factor, and where are its sites?",
        "chip-seq",
        (SIMULATED / "genome.fa.gz", DATA / "neighbours.gtf", SIMULATED / "sharp_1.narrowPeak.gz"),
        to_choose="neighbours.gtf as the Gene annotation",
    ),
    Tutorial(
        "Upstream analysis",
        "Which factors drive the regulated genes, and which signalling proteins drive the factors?",
        "upstream-from-genome",
        tuple(
            SIMULATED / name
            for name in (
                "genome.fa.gz",
                "genes.gtf",
                "regulons.tsv",
                "network.tsv",
                "phosphosites.tsv",
                "expression.tsv",
            )
        ),
        to_choose="regulons.tsv, network.tsv and phosphosites.tsv for the three optional inputs",
    ),
    Tutorial(
        "Factor activity",
        "Which factors gain or lose activity between two conditions?",
        "activity-from-differential-peaks",
        (DATA / "genome.fa.gz", DATA / "differential.tsv"),
    ),
    Tutorial(
        "Model comparison",
        "Which site model and which peak finder do best over many experiments?",
        "model-comparison",
        (DATA / "genome.fa.gz", DATA / "motifs.tsv"),
        (DATA / "blunt", DATA / "sharp"),
        to_choose="blunt as the Peaks of the second finder",
    ),
)


def history_of(server: GalaxyInstance, tutorial: Tutorial) -> str:
    """The id of the history with a tutorial's data, which is made if the user does not have it."""
    name = f"Tutorial data: {tutorial.title}"
    if present := server.histories.get_histories(name=name):
        return present[0]["id"]
    history = NewHistory(server, "Tutorial data, being uploaded")
    for folder in tutorial.lists:
        history.upload_list([(path.name, path) for path in sorted(folder.iterdir())], folder.name)
    history.upload_all([(path.name, path) for path in tutorial.files])
    server.histories.update_history(history.id, name=name)
    return history.id


def welcome_page(server: GalaxyInstance, workflow_ids: Mapping[str, str]) -> str:
    with ThreadPoolExecutor() as pool:  # an upload mostly waits for Galaxy's queues
        histories = list(pool.map(partial(history_of, server), TUTORIALS))
    tools = [tool for tool in server.tools.get_tools() if tool["id"].startswith("sitesift_")]
    template = Template(Path(__file__).with_name("welcome.html").read_text(), autoescape=True)
    return template.render(tutorials=zip(TUTORIALS, histories, strict=True), workflows=workflow_ids, tools=tools)
