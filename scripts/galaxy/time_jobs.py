"""Wall seconds from pressing Run until a job is green, for each tool on the inputs of benchmarks/every_tool.py."""

import argparse
import tempfile
import time
from pathlib import Path
from typing import Any

from history import FINISHED, NewHistory
from instance import galaxy
from processes import free_port, interrupt_when_stopped
from serve import WRAPPERS

MOTIF = "MA0148.5"
FILES = ("chr.fa", "peaks", "shifted", "genes.bed", "expression.tsv", "queries", "aucs.tsv", "factors", "network")


def forms(history: NewHistory, folder: Path) -> dict[str, dict[str, Any]]:
    uploaded = history.upload_all([(name, folder / name) for name in FILES])
    genome, peaks, shifted, genes, expression, queries, aucs, factors, network = uploaded
    halves = history.upload_list([(name, folder / name) for name in ("even", "odd")])
    regions = {"regions|peaks": peaks, "regions|reference|genome": genome}
    yes = {"regions|yes": peaks, "regions|reference|genome": genome}
    return {
        "roc": regions | {"choice|motif": MOTIF},
        "locations": regions | {"choice|motif": MOTIF},
        "enrich": yes,
        "discover": yes,
        "cotf": regions,
        "search": regions | {"wanted|choice|by": "none"},
        "activity": {"conditions|kind": "peak_sets", "conditions|set": halves, "conditions|reference|genome": genome},
        "peak_finders": {"calls|kind": "pair", "calls|first": peaks, "calls|second": shifted}
        | {"sites|wanted": "yes", "sites|reference|genome": genome, "sites|choice|motif": MOTIF},
        "annotate": {"peaks": peaks, "annotation": genes, "response|given": "yes", "response|expression": expression},
        "promoters": {"regulated|expression": expression, "known|annotation": genes, "known|reference|genome": genome},
        "compare": {"queries|query": queries},
        "auc_summary": {"tables": [aucs]},
        "regulators": {"factors": factors, "signalling|network": network},
    }


def seconds(history: NewHistory, tool: str, inputs: dict[str, Any]) -> float:
    start = time.monotonic()
    [job] = history.server.tools.run_tool(history.id, f"sitesift_{tool}", inputs)["jobs"]
    while (state := history.server.jobs.get_state(job["id"])) not in FINISHED:
        time.sleep(0.5)
    if state != "ok":
        raise RuntimeError(f"{tool}: {history.server.jobs.show_job(job['id'], True)['tool_stderr']}")
    return time.monotonic() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the one that every_tool.py was given")
    folder = parser.parse_args().folder
    interrupt_when_stopped()
    with tempfile.TemporaryDirectory() as scratch, galaxy(Path(scratch), free_port(), WRAPPERS) as server:
        history = NewHistory(server)
        small, large = (forms(history, folder / size) for size in ("small", "large"))
        print("| Tool | Small | Large |\n|---|---|---|")
        for tool in small:
            seconds(history, tool, small[tool])  # it compiles the kernels, which later jobs share
            times = [f"{seconds(history, tool, own[tool]):.0f} |" for own in (small, large)]
            print(f"| `{tool}` |", *times, flush=True)


if __name__ == "__main__":
    main()
