"""The programs that the tests call: planemo, and Python with the wrappers' requirements."""

import json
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


def passed_tests(report):
    """The jobs' or workflows' records in a test report, each of which must have passed."""
    tests = json.loads(report.read_text())["tests"] if report.exists() else []
    failures = {
        test["id"]: [test["data"].get(key) for key in ("status", "execution_problem", "output_problems")]
        for test in tests
        if test["data"]["status"] != "success"
    }
    assert not failures, json.dumps(failures, indent=1)
    return [test["data"] for test in tests]
