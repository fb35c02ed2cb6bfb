"""The files of a report."""

from collections.abc import Sequence
from io import BytesIO

from sitesift.core.result import Result
from sitesift.report.blocks import Block
from sitesift.report.html import report_html
from sitesift.report.outline import Outline
from sitesift.report.pdf import write_pdf
from sitesift.report.style import report_style
from sitesift.report.svg import figure_svg


def report_files(result: Result, blocks: Sequence[Block]) -> dict[str, bytes]:
    """report.pdf, report.html and each figure, by their names in the output folder."""
    pdf = BytesIO()
    with report_style():
        outline = Outline.of(result, blocks)
        svgs = {name: figure_svg(figure) for name, figure in outline.figures.items()}
        write_pdf(outline, pdf)
    return {
        "report.pdf": pdf.getvalue(),
        "report.html": report_html(outline, svgs).encode(errors="replace"),
        **{f"figures/{name}.svg": svg for name, svg in svgs.items()},
    }
