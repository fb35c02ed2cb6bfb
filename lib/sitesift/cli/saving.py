"""A result as a folder of files: its tables and its report."""

import warnings
from pkgutil import resolve_name

from sitesift.cli.tools import TOOLS
from sitesift.core.result import Result
from sitesift.formats.files import PathLike
from sitesift.formats.output import Staging, staging


def save(result: Result, out: PathLike, report: bool = True) -> None:
    """Write a result's files and report.pdf into the folder `out`, whole or not at all."""
    with staging(out) as staged:
        stage(result, staged, report)


def stage(result: Result, staged: Staging, report: bool) -> None:
    for name, content in result.files().items():
        staged.write(name, content)
    if not report:
        staged.write("report.pdf", None)
        return

    import matplotlib  # only now, because importing it takes longer than a small analysis

    from sitesift.report.style import SETTINGS

    with matplotlib.rc_context(SETTINGS), warnings.catch_warnings(), staged.binary("report.pdf") as file:
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it is drawn as a box
        resolve_name(TOOLS[result.TOOL].report)(result).save(file, result.dataset)
