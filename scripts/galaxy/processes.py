"""Servers on the loopback address that live as long as a `with` block."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import psutil

HOST = "127.0.0.1"
PROGRAMS = Path(sys.executable).parent
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
Value = TypeVar("Value")


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


def wait_for(find: Callable[[], Value], what: str, seconds: float = 1200) -> Value:
    """The first true value that `find` gives. It is asked ever more seldom, since asking keeps a server busy."""
    start = time.monotonic()
    while not (found := find()):
        waited = time.monotonic() - start
        if waited > seconds:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(min(1 + waited / 10, 3))
    return found


def interrupt_when_stopped() -> None:
    """Let Ctrl-C, kill and a closed terminal all raise KeyboardInterrupt, and only once, so that clean-up finishes."""

    def interrupt(*_: object) -> None:
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    for number in STOP_SIGNALS:
        signal.signal(number, interrupt)


def _kill_session(leader: int) -> None:
    """End all that a program has started. Galaxy gives each job a process group of its own, but no session."""
    for pid in psutil.pids():
        with suppress(ProcessLookupError):
            if os.getsid(pid) == leader:
                os.killpg(os.getpgid(pid), signal.SIGKILL)


@contextmanager
def running(command: Sequence[object], log: Path, variables: Mapping[str, str], ready: str) -> Iterator[None]:
    """Run a program of this environment in its log's folder. The block begins once the log says `ready`."""
    program, *arguments = map(str, command)
    with log.open("w") as output:
        process = subprocess.Popen(
            [PROGRAMS / program, *arguments],
            cwd=log.parent,
            env={**os.environ, "PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}", **variables},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    def is_ready() -> bool:
        if process.poll() is not None:
            raise RuntimeError(f"{program} stopped. The end of {log}:\n{log.read_text()[-3000:]}")
        return ready in log.read_text()

    try:
        wait_for(is_ready, f"{program} to start; see {log}")
        yield
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)
        _kill_session(process.pid)
        process.wait()
