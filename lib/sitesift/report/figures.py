"""Plots and aligned logos as matplotlib figures, as wide as a page's text."""

import math
from io import BytesIO

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch

from sitesift.report.blocks import AlignedLogos, Plot
from sitesift.report.logo import logo_paths
from sitesift.report.style import TEXT_WIDTH
from sitesift.report.text import fitted, width_of

TITLE_ROOM, RIGHT_ROOM = 0.25, 0.15  # around each panel
LEGEND_SIZE, LEGEND_LINE, LEGEND_HANDLE = 7, 0.15, 0.5
LOGO_ROW, LOGO_LABEL, LOGO_COLUMN = 0.5, 2.0, 0.17


class ReportFigure(Figure):
    """A notebook shows it even if pyplot has not been imported."""

    def _repr_png_(self) -> bytes:
        file = BytesIO()
        self.savefig(file, format="png", dpi=130)
        return file.getvalue()


def figure_of(block: Plot | AlignedLogos) -> Figure:
    return _plot(block) if isinstance(block, Plot) else _aligned_logos(block)


def _plot(plot: Plot) -> Figure:
    columns = plot.columns or plot.panels
    column_width = TEXT_WIDTH / columns
    row_height = TITLE_ROOM + plot.height + plot.below
    figure = ReportFigure(figsize=(TEXT_WIDTH, math.ceil(plot.panels / columns) * row_height))

    def box(panel: int) -> tuple[float, float, float, float]:
        """A panel's place, in shares of the figure's present size."""
        row, column = divmod(panel, columns)
        left = column * column_width + plot.left
        bottom = figure.get_figheight() - (row + 1) * row_height + plot.below
        width = column_width - plot.left - RIGHT_ROOM
        height = figure.get_figheight()
        return left / TEXT_WIDTH, bottom / height, width / TEXT_WIDTH, plot.height / height

    panels = [figure.add_axes(box(panel)) for panel in range(plot.panels)]
    plot.draw(*panels)
    figure.set_figheight(figure.get_figheight() + _add_legend(figure, min(plot.panels, columns) * column_width))
    for panel, axes in enumerate(panels):
        axes.set_position(box(panel))
    return figure


def _add_legend(figure: Figure, panels_width: float) -> float:
    """Put all that has a label into a legend under the panels, and return the height that it needs."""
    handles: dict[str, Artist] = {}
    for axes in figure.axes:
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True):
            handles.setdefault(label, handle)
    if not handles:
        return 0
    widest = LEGEND_HANDLE + max(width_of(label, LEGEND_SIZE) for label in handles)
    columns = max(1, int(TEXT_WIDTH / widest))
    lines = math.ceil(len(handles) / columns)
    columns = math.ceil(len(handles) / lines)
    centre = min(max(panels_width, columns * widest) / TEXT_WIDTH, 1) / 2
    figure.legend(
        list(handles.values()),
        list(handles),
        loc="lower center",
        bbox_to_anchor=(centre, 0),
        ncols=columns,
        fontsize=LEGEND_SIZE,
        borderaxespad=0,
        handlelength=1.6,
        columnspacing=1.6,
    )
    return 0.05 + LEGEND_LINE * lines


def _aligned_logos(block: AlignedLogos) -> Figure:
    height = LOGO_ROW * len(block.rows) + 0.1
    figure = ReportFigure(figsize=(TEXT_WIDTH, height))
    first = min(row.offset for row in block.rows)
    last = max(row.offset + row.motif.width for row in block.rows)
    step = min(LOGO_COLUMN, (TEXT_WIDTH - LOGO_LABEL) / (last - first))
    for index, row in enumerate(block.rows):
        bottom = height - (index + 1) * LOGO_ROW
        label = "\n".join(fitted(line, LOGO_LABEL - 0.1, 7.5) for line in row.label.split("\n"))
        figure.text(0, (bottom + LOGO_ROW * 0.4) / height, label, va="center")
        frequencies = row.motif.frequencies[::-1, ::-1] if row.reverse else row.motif.frequencies
        left = LOGO_LABEL + (row.offset - first) * step
        size = step * row.motif.width / TEXT_WIDTH, (LOGO_ROW - 0.08) / height
        for colour, path in logo_paths(frequencies, left / TEXT_WIDTH, bottom / height, *size):
            figure.add_artist(PathPatch(path, facecolor=colour, linewidth=0))
    return figure
