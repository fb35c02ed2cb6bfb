"""The entry point, and the one place where errors become messages and exit codes."""

import gc
import logging
import os
import signal
import sys
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from cyclopts import CycloptsError

from sitesift.cli.parsing import parse
from sitesift.cli.tools import TOOLS
from sitesift.core.errors import OptionError, SitesiftError
from sitesift.core.options import flag, form, naming
from sitesift.core.work import watcher

if TYPE_CHECKING:
    from sitesift.arguments import Command

NO_ROOM = ("failed to map segment", "can't start new thread", "Cannot allocate memory")
ANSWER_WIDTH = 76  # Galaxy does not wrap the text that it shows
OUT_OF_MEMORY = (
    "there is not enough memory for this job, and no results were written. "
    "Give it more memory, or use fewer threads, regions or motifs."
)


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
    except Exception as error:
        if not _is_lack_of_memory(error):
            raise
        print(f"error: {OUT_OF_MEMORY}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    finally:
        naming.reset(outer_naming)
    return 0


def _is_lack_of_memory(error: Exception) -> bool:
    """Under a cluster's limit on address space, it can also be a library or a thread that finds no room."""
    return isinstance(error, MemoryError) or any(words in str(error) for words in NO_ROOM)


def execute(command: "Command") -> None:
    from sitesift.cli.saving import stage
    from sitesift.formats.folder import Folder
    from sitesift.formats.output import staging

    place = f"{type(command).__module__}:{type(command).__name__}"
    [name] = (name for name, tool in TOOLS.items() if tool.arguments == place)
    inputs = tuple(command.input_files())
    with staging(Folder(command.out, name, TOOLS[name].outputs, command.report, command.overwrite, inputs)) as staged:
        result = command.run(staged)
        if genome := getattr(command, "genome", None):
            result = replace(result, genome_name=genome.name)
        stage(result, staged, command.report)
    for notice in result.notices:
        print(f"notice: {notice}", file=sys.stderr)
    print(result.answer)
    if form.get():  # Galaxy lists the outputs itself, and a workflow's report can quote only a dataset
        paragraphs = [result.answer, *(f"Notice: {notice}" for notice in result.notices)]
        wrapped = "\n\n".join(textwrap.fill(paragraph, ANSWER_WIDTH) for paragraph in paragraphs)
        (command.out / "answer.txt").write_text(f"{wrapped}\n", encoding="utf-8")
    elif command.report:
        print(f"Report: {command.out / 'report.pdf'}")
        print(f"To search and sort every row: {command.out / 'report.html'}")
    else:
        print(f"Results: {command.out}")


def _progress_bar(items: Iterable[Any], label: str, total: int | None) -> Iterable[Any]:
    from rich.console import Console
    from rich.progress import track

    return track(items, label, total, console=Console(stderr=True), transient=True)
