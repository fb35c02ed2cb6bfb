"""The package works when it is installed away from the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from worlds import ROOT

UV = Path(sys.executable).with_name("uv")


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_the_demo_runs_from(way, tmp_path):
    def run(*words, **settings):
        subprocess.run(list(map(str, words)), check=True, cwd=tmp_path, **settings)

    if way == "git" and not (ROOT / ".git").exists():
        pytest.skip("this copy of the source is not a git checkout")
    source = f"git+file://{ROOT}"
    if way == "wheel":
        run(UV, "build", "--quiet", "--out-dir", tmp_path, ROOT)
        [source] = tmp_path.glob("*.whl")
    run(UV, "pip", "install", "--quiet", "--python", sys.executable, "--no-deps", "--target", "site", source)
    installed = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    run(sys.executable, "-c", f"import sitesift; assert sitesift.__file__.startswith({str(tmp_path)!r})", env=installed)
    run(sys.executable, "site/bin/sitesift", "demo", "--no-report", "--out", "out", env=installed)
    assert (tmp_path / "out/regulators/regulators.tsv").exists()
    assert (tmp_path / "site/sitesift/report/templates/listing.js").exists()
    assert (tmp_path / "site/sitesift/py.typed").exists()
