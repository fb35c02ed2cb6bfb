"""The Galaxy of `make serve`, started once for all the tests of this folder, and a browser on it."""

import os
import pty
import sys
from pathlib import Path

import psutil
import pytest
from browsing import galaxy_page
from histories import History
from instance import ROOT, connection
from processes import free_port, wait_for
from programs import is_alive
from serve import READY


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """It runs in a terminal, and closing that must end it. SERVED names the folder of one that is running already."""
    if running := os.environ.get("SERVED"):
        yield connection(Path(running))
        return
    folder = tmp_path_factory.mktemp("served")
    terminal, its_end = pty.openpty()
    command = [sys.executable, ROOT / "scripts/galaxy/serve.py", f"--port={free_port()}", f"--folder={folder}"]
    with (folder / "serve.log").open("w") as log:
        serving = psutil.Popen(["setsid", "--ctty", *command], stdin=its_end, stdout=log, stderr=log)

    def is_ready():
        said = (folder / "serve.log").read_text()
        assert serving.poll() is None, said
        return READY in said

    try:
        wait_for(is_ready, "Galaxy to start")
        yield connection(folder)
        started = [serving, *serving.children(recursive=True)]
    finally:
        os.close(terminal)
    wait_for(lambda: not any(map(is_alive, started)), "Galaxy to end with its terminal", 180)


@pytest.fixture
def history(server):
    return History(server)


@pytest.fixture(scope="module")
def page(server, tmp_path_factory):
    with galaxy_page(server.base_url, tmp_path_factory.getbasetemp() / "chromium") as opened:
        yield opened
