"""The entry point, and the one place where errors become messages and exit codes."""

import gc
import logging
import os
import signal
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from cyclopts import CycloptsError

from sitesift.cli.parsing import parse
from sitesift.core.errors import OptionError, SitesiftError
from sitesift.core.options import flag, naming
from sitesift.core.work import watcher

if TYPE_CHECKING:
    from sitesift.arguments import Command


def run() -> None:
    """The `sitesift` program."""
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS", "NUMBA_NUM_THREADS"):
        os.environ[variable] = "1"  # --threads alone decides how many threads work
    gc.set_threshold(500_000, 50, 50)  # importing and compiling make many objects and little garbage
    logging.getLogger("matplotlib").setLevel(logging.ERROR)  # it warns of a read-only HOME, and copes with it
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))  # so that unfinished files are removed
    if sys.stderr.isatty():
        watcher.set(_progress_bar)
    code = main(sys.argv[1:])
    gc.freeze()  # or the interpreter collects them all once more on its way out
    sys.exit(code)


def main(arguments: Sequence[str]) -> int:
    """Run one command. Returns 0, or 1 for bad data and 2 for bad usage."""
    outer_naming = naming.set(flag)
    try:
        asked = parse(arguments)
        for command in asked.commands() if asked else ():
            execute(command)
    except (SitesiftError, CycloptsError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2 if isinstance(error, OptionError | CycloptsError) else 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    finally:
        naming.reset(outer_naming)
    return 0


def execute(command: "Command") -> None:
    from sitesift.cli.saving import stage
    from sitesift.formats.output import staging

    with staging(command.out, command.input_files()) as staged:
        result = command.run(staged)
        stage(result, staged, command.report)
    for notice in result.notices:
        print(f"notice: {notice}", file=sys.stderr)
    print(result.answer)
    print(f"Report: {command.out / 'report.pdf'}" if command.report else f"Results: {command.out}")


def _progress_bar(items: Iterable[Any], label: str, total: int | None) -> Iterable[Any]:
    from rich.console import Console
    from rich.progress import track

    return track(items, label, total, console=Console(stderr=True), transient=True)
