"""Results and motifs as a notebook shows them. matplotlib is imported only once something is shown."""

from typing import TYPE_CHECKING

from sitesift.cli.saving import blocks_of
from sitesift.core.brief import as_html
from sitesift.core.motif import Motif, MotifLibrary
from sitesift.core.result import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOTIFS_SHOWN = 10


def figures(result: Result) -> "dict[str, Figure]":
    """Each figure of a result's report as a new matplotlib Figure, under the name of its file in figures/."""
    from sitesift.report.outline import Outline
    from sitesift.report.style import report_style

    with report_style():
        made = Outline.of(result, blocks_of(result)).figures
        for figure in made.values():
            figure.draw_without_rendering()  # ticks are made on the first drawing, in the style of that moment
    return made


@as_html.register
def _result_html(result: Result) -> str:
    """The findings of the report, without its long tables and its back pages."""
    from sitesift.report.blocks import Back
    from sitesift.report.html import notebook_html
    from sitesift.report.outline import Outline
    from sitesift.report.style import report_style
    from sitesift.report.svg import figure_svg

    with report_style():
        outline = Outline.of(result, [block for block in blocks_of(result) if not isinstance(block, Back)])
        svgs = {name: figure_svg(figure) for name, figure in outline.figures.items()}
    return notebook_html(outline, svgs, footer=f"Tables: {result.list_tables()}.")


@as_html.register
def _motif_html(motif: Motif) -> str:
    from sitesift.report.html import motifs_html

    return motifs_html([motif], footer="")


@as_html.register
def _library_html(library: MotifLibrary) -> str:
    from sitesift.report.html import motifs_html

    more = f"; these are the first {MOTIFS_SHOWN}" if len(library) > MOTIFS_SHOWN else ""
    return motifs_html(list(library.motifs[:MOTIFS_SHOWN]), footer=f"{library.summary}{more}.")
