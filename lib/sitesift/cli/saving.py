"""A result as a folder of files: its tables and its reports."""

from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from sitesift.cli.tools import TOOLS
from sitesift.core.result import Result
from sitesift.formats.files import PathLike
from sitesift.formats.folder import Folder
from sitesift.formats.output import Staging, staging

if TYPE_CHECKING:
    from sitesift.report.blocks import Block


def blocks_of(result: Result) -> "list[Block]":
    return resolve_name(TOOLS[result.TOOL].report)(result)


def save(result: Result, out: PathLike, report: bool = True, overwrite: bool = False) -> None:
    """Write a result's tables, report.pdf, report.html and figures into the folder `out`, whole or not at all.

    An earlier result of the same tool is replaced. Any other file that is in the way is replaced only with `overwrite`.
    """
    with staging(Folder(Path(out), result.TOOL, TOOLS[result.TOOL].outputs, report, overwrite)) as staged:
        stage(result, staged, report)


def stage(result: Result, staged: Staging, report: bool) -> None:
    staged.dataset = result.dataset
    for name, content in result.files().items():
        if content is not None:
            staged.write(name, content)
    if report:
        from sitesift.report.files import report_files  # only now: matplotlib takes longer to load than a small job

        for name, rendered in report_files(result, blocks_of(result)).items():
            staged.write_bytes(name, rendered)
