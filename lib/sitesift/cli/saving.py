"""A result as a folder of files: its tables and its report."""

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

    # Imported only now, because matplotlib takes longer to load than a small analysis takes to run.
    from sitesift.report.outline import Outline
    from sitesift.report.pdf import write_pdf
    from sitesift.report.style import report_style

    with report_style(), staged.binary("report.pdf") as file:
        write_pdf(Outline.of(result, resolve_name(TOOLS[result.TOOL].report)(result)), file)
