"""Serve the checkout's tools and workflows in a Galaxy on this machine, until interrupted."""

import argparse
import hashlib
import signal
from contextlib import suppress
from pathlib import Path

import yaml
from bioblend.galaxy import GalaxyInstance
from instance import ROOT, galaxy
from processes import interrupt_when_stopped
from tutorials import welcome_page

WRAPPERS = sorted(path for path in (ROOT / "tools").glob("*.xml") if "macros" not in path.name)
WORKFLOWS = sorted((ROOT / "workflows").glob("*.gxwf.yml"))
READY = "Galaxy is ready"


def add_workflows(server: GalaxyInstance) -> dict[str, str]:
    """Import the workflows that the user does not have in today's form. Gives the ids of all, by their files' names."""
    present = {tag: workflow["id"] for workflow in server.workflows.get_workflows() for tag in workflow["tags"]}
    ids = {}
    for path in WORKFLOWS:
        revision = f"revision-{hashlib.sha256(path.read_bytes()).hexdigest()[:7]}"
        if revision not in present:
            present[revision] = server.workflows.import_workflow_dict(yaml.safe_load(path.read_text()))["id"]
            server.workflows.update_workflow(present[revision], tags=[revision])
        ids[path.name.removesuffix(".gxwf.yml")] = present[revision]
    return ids


def serve(folder: Path, port: int) -> None:
    """The built-in data is the simulated test data."""
    welcome = folder / "welcome.html"
    settings = {
        "tool_data_table_config_path": str(ROOT / "tool_data_table_conf.xml.test"),
        "static_welcome_html": str(welcome),
        "static_cache_time": 0,
        "brand": "sitesift",
    }
    with galaxy(folder, port, WRAPPERS, **settings) as server:
        welcome.write_text(welcome_page(server, add_workflows(server)))
        print(f"{READY} at {server.base_url}. Ctrl-C stops it.", flush=True)
        signal.pause()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8080)
    parser.add_argument("--folder", type=Path, default=ROOT / ".galaxy/served", help="histories, settings and logs")
    arguments = parser.parse_args()
    interrupt_when_stopped()
    print(f"Starting Galaxy, which takes about a minute. Its data and logs are in {arguments.folder}.", flush=True)
    with suppress(KeyboardInterrupt):
        serve(arguments.folder.resolve(), arguments.port)


if __name__ == "__main__":
    main()
