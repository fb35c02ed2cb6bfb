"""The kernels on a CPU without wide vectors, with bounds checks, and with nowhere to keep compiled code."""

import os
import shutil
import subprocess
import sys

import pytest

from worlds import GENOME, MOTIFS, PEAKS, ROOT


@pytest.mark.parametrize(
    "setting", [{"NUMBA_CPU_NAME": "generic"}, {"NUMBA_BOUNDSCHECK": "1"}], ids=["generic", "bounds"]
)
def test_kernels_under(setting, tmp_path):
    tests = [f"tests/scan/test_{name}.py" for name in ("engine", "models")]
    environment = os.environ | setting | {"NUMBA_CACHE_DIR": str(tmp_path)}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_runs_with_no_writable_install_folder_or_home(tmp_path):
    """Permissions do not stop root, so plain files stand where the cache folders would be made."""
    shutil.copytree(ROOT / "lib/sitesift", tmp_path / "sitesift", ignore=shutil.ignore_patterns("__pycache__"))
    for module in tmp_path.rglob("__init__.py"):
        (module.parent / "__pycache__").touch()
    (tmp_path / "home").touch()
    environment = {"PYTHONPATH": str(tmp_path), "HOME": str(tmp_path / "home")}
    words = ["roc", "--peaks", PEAKS, "--genome", GENOME, "--motifs", MOTIFS, "--out", tmp_path / "out"]
    done = subprocess.run([sys.executable, "-m", "sitesift", *words], env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "out/report.pdf").exists()
    assert not list(tmp_path.rglob("*.nbi"))
