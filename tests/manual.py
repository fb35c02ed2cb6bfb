"""Running the examples in a page of the manual."""

import os
import re
import subprocess
import sys
from pathlib import Path

from worlds import ROOT


def run_examples(page, folder):
    """Run a page's Python blocks, or else its shell blocks, as if `folder` were the checkout."""
    (folder / "lib").symlink_to(ROOT / "lib")
    language, runner = ("python", [sys.executable]) if "```python" in page else ("sh", ["bash", "-e"])
    script = "".join(re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL))
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run([*runner, "-c", script], cwd=folder, env=os.environ | path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert list(folder.glob("out/**/report.pdf"))
