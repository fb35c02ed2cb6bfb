"""An output folder, and its record of which files we wrote there. No other file is replaced or deleted unasked."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from sitesift.core.errors import OptionError
from sitesift.core.options import argument
from sitesift.core.wording import examples

RECORD = ".sitesift.json"
REPORT_FILES = ("report.pdf", "report.html", "figures/*.svg")


class Entry(NamedTuple):
    """What the record says of one file."""

    tool: str
    dataset: str
    sha256: str


@dataclass(frozen=True)
class Folder:
    """Where one run of a tool puts its results."""

    path: Path
    tool: str
    outputs: tuple[str, ...]  # every file that the tool can write, besides its report
    report: bool = True
    overwrite: bool = False
    inputs: tuple[Path, ...] = ()

    def check(self) -> None:
        """Refuse, before the work starts, if the results could replace something that they must not."""
        self._check(self._present([*self.outputs, *(REPORT_FILES if self.report else ())]))
        if self.report:
            self._check_parent("figures")

    def publish(self, files: Mapping[str, Path], dataset: str, scratch: Path) -> None:
        """Move finished files in. The rest of this tool's earlier result goes, as it would pass for a part of this."""
        self._check([name for name in files if os.path.lexists(self.path / name)])  # the folder may have changed
        for name in files:
            self._check_parent(str(Path(name).parent))
        record = read_record(self.path)
        others = [name for name in self._present([*self.outputs, *REPORT_FILES]) if name not in files]
        outdated = [name for name in others if not self._obstacle(name, record) and not self._is_input(name)]

        record = {name: entry for name, entry in record.items() if name not in outdated}
        record |= {name: Entry(self.tool, dataset, _digest(path)) for name, path in files.items()}
        entries = {name: record[name]._asdict() for name in sorted(record)}
        (scratch / RECORD).write_text(json.dumps({"format": 1, "files": entries}, indent=1) + "\n")

        for name in outdated:
            (self.path / name).unlink()
        for name, path in {**files, RECORD: scratch / RECORD}.items():
            (self.path / name).parent.mkdir(exist_ok=True)
            path.replace(self.path / name)
        for emptied in {(self.path / name).parent for name in outdated} - {self.path}:
            with suppress(OSError):  # it still holds something
                emptied.rmdir()

    def _present(self, patterns: Iterable[str]) -> list[str]:
        paths = (path for pattern in patterns for path in sorted(self.path.glob(pattern)))
        return [path.relative_to(self.path).as_posix() for path in paths]

    def _is_input(self, name: str) -> bool:
        return (self.path / name).resolve() in {path.resolve() for path in self.inputs}

    def _check_parent(self, name: str) -> None:
        path = self.path / name
        if os.path.lexists(path) and not path.is_dir():
            raise OptionError(f"{path} is a file, where a folder is needed. Choose another {argument('out')}.")

    def _check(self, names: list[str]) -> None:
        advice = f"Choose another {argument('out')}"
        for name in names:
            if self._is_input(name):
                raise OptionError(f"the output {self.path / name} would replace an input. {advice}.")
            if (self.path / name).is_dir():
                raise OptionError(f"the output {self.path / name} is in the way as a folder. {advice}.")
        if self.overwrite:
            return
        record = read_record(self.path)
        obstacles: dict[str, list[str]] = {}
        for name in names:
            if obstacle := self._obstacle(name, record):
                obstacles.setdefault(obstacle, []).append(name)
        if obstacles:
            found = "; ".join(f"{examples(own)}, {obstacle}" for obstacle, own in obstacles.items())
            raise OptionError(
                f"{self.path} already holds {found}. {advice}, or use {argument('overwrite')} to let "
                f"{self.tool} replace files there."
            )

    def _obstacle(self, name: str, record: Mapping[str, Entry]) -> str:
        """Why a file in the folder is not this tool's to replace; empty if it is."""
        if name not in record:
            return "of which sitesift has no record (version 0.1.0 kept none)"
        if record[name].tool != self.tool:
            return f"from a run of {record[name].tool}"
        path = self.path / name
        if path.is_symlink() or not path.is_file() or _digest(path) != record[name].sha256:
            return "changed since the last run"
        return ""


def read_record(folder: Path) -> dict[str, Entry]:
    """The files that we wrote in a folder, by name. A missing or damaged record vouches for none."""
    try:
        return {name: Entry(**entry) for name, entry in json.loads((folder / RECORD).read_bytes())["files"].items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def dataset_of(path: Path) -> str | None:
    """The label of the dataset that one of our own outputs was made from."""
    entry = read_record(path.parent).get(path.name)
    with suppress(OSError):  # the reader will say what is wrong
        if entry and _digest(path) == entry.sha256:
            return entry.dataset
    return None


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
