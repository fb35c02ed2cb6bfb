"""A server takes its jobs with it when it ends."""

import psutil
from processes import running, wait_for
from programs import is_alive

# As Galaxy's local runner does, it gives the job a process group of its own.
SERVER = """
import subprocess, time
print(subprocess.Popen(["sleep", "600"], process_group=0).pid, "ready", flush=True)
time.sleep(600)
"""


def test_jobs_end_with_their_server(tmp_path):
    with running(["python", "-c", SERVER], tmp_path / "log", {}, "ready"):
        job = psutil.Process(int((tmp_path / "log").read_text().split()[0]))
        assert is_alive(job)
    wait_for(lambda: not is_alive(job), "the job to end", 60)
