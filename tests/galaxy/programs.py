"""The programs that the tests call: planemo, and Python with the wrappers' requirements."""

import os
import subprocess

import psutil
from instance import ROOT, TOOL_PROGRAMS
from processes import PROGRAMS

TOY = ROOT / "test-data/inputs"
AT_ONCE = 4  # tests, each of which spends much of its time waiting for Galaxy's queues


def output_of(*command, variables=None, seconds=1500):
    """What a command prints. It must succeed."""
    environment = os.environ | (variables or {})
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=seconds)
    assert done.returncode == 0, f"{done.stdout[-6000:]}\n{done.stderr[-6000:]}"
    return done.stdout


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def planemo(*arguments):
    return output_of(PROGRAMS / "planemo", *arguments)


def tool_python(*arguments):
    return output_of(TOOL_PROGRAMS / "python", *arguments, variables={"PYTHONPATH": str(ROOT / "lib")})
