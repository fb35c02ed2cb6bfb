"""report.pdf: the blocks flow down A4 pages. Lengths are in inches, and font sizes in points."""

from collections.abc import Sequence
from typing import BinaryIO

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.path import Path

from sitesift.core.motif import Motif
from sitesift.core.options import output
from sitesift.core.version import VERSION
from sitesift.core.wording import counted
from sitesift.report.blocks import (
    AlignedLogos,
    Block,
    Caption,
    Cell,
    Column,
    Heading,
    Listing,
    Paragraph,
    Plot,
    Sparkline,
    Table,
)
from sitesift.report.logo import logo_paths
from sitesift.report.outline import Outline
from sitesift.report.page import Page
from sitesift.report.sparkline import shape_of
from sitesift.report.style import GREY, INK, MARGIN, PAGE_HEIGHT, PAGE_WIDTH, RED, TEXT_WIDTH
from sitesift.report.text import fitted, wrapped

CELL_SIZE, CELL_LINE, CELL_PADDING = 7, 0.12, 0.05
DRAWN_CELL_HEIGHT = 0.38  # of a row with a logo or a sparkline
SCALE_SIZE = 5  # of a sparkline's labels
ROWS_KEPT_TOGETHER = 3


def write_pdf(outline: Outline, file: BinaryIO) -> None:
    flow = _Flow(outline.figures)
    flow.paragraph(outline.title, 15, bold=True)
    flow.paragraph(outline.dataset, 9, GREY)
    flow.paragraph(outline.answer, 10.5)
    for notice in outline.notices:
        flow.paragraph(notice, 7.5, RED, bullet="\N{BULLET}")
    flow.top -= 0.06
    for block, following in zip(outline.blocks, [*outline.blocks[1:], None], strict=True):
        flow.add(block, following)

    metadata = {"Title": outline.dataset, "Creator": f"sitesift {VERSION}", "CreationDate": None}
    with PdfPages(file, metadata=metadata) as pdf:
        for number, page in enumerate(flow.pages, 1):
            footer = f"sitesift {VERSION}, page {number} of {len(flow.pages)}"
            page.text(PAGE_WIDTH - MARGIN, MARGIN / 2, footer, 7, GREY, right=True)
            pdf.savefig(page.as_figure())


class _Flow:
    def __init__(self, figures: dict[str, Figure]) -> None:
        self.figures = figures
        self.pages = [Page()]
        self.top = PAGE_HEIGHT - MARGIN

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def need(self, height: float) -> bool:
        """Start a new page unless this much room is left, and say whether one was started."""
        is_full = self.top - MARGIN < height and self.top < PAGE_HEIGHT - MARGIN
        if is_full:
            self.pages.append(Page())
            self.top = PAGE_HEIGHT - MARGIN
        return is_full

    def add(self, block: Block, following: Block | None) -> None:
        match block:
            case Heading(text):
                self.need(0.45 + self._first_part(following))
                self.top -= 0.1
                self.paragraph(text, 11, bold=True)
            case Paragraph(text):
                self.paragraph(text, 8.5)
            case Caption(text):
                self.paragraph(text, 7.5, GREY)
            case Plot(name) | AlignedLogos(name):
                self.need(self._first_part(block))
                self.top -= self.figures[name].get_figheight()
                self.page.place(self.figures[name], MARGIN, self.top)
            case Table():
                self._table(block)
            case Listing(title, table):
                rows = counted(len(table), "row")
                places = f"in {output(block.file)} and, to search and sort, in {output('report.html')}"
                self.paragraph(f"{title}: {rows}, {places}.", 7.5, GREY)

    def _first_part(self, block: Block | None) -> float:
        """The height of as much of a block as must stay on one page with its heading."""
        match block:
            case Plot(name) | AlignedLogos(name):
                return self.figures[name].get_figheight()
            case Table(columns, rows):
                titles = [column.title for column in columns]
                return sum(map(_row_height, [titles, *rows[:ROWS_KEPT_TOGETHER]]))
        return 0.5

    def paragraph(self, words: str, size: float, colour: str = INK, bold: bool = False, bullet: str = "") -> None:
        leading = size * 1.35 / 72
        indent = 0.14 if bullet else 0
        for index, line in enumerate(wrapped(words, TEXT_WIDTH - indent, size, bold)):
            self.need(leading)
            self.top -= leading
            if index == 0:
                self.page.text(MARGIN, self.top, bullet, size, colour)
            self.page.text(MARGIN + indent, self.top, line, size, colour, bold)
        self.top -= 0.05 if bullet else 0.1

    def _table(self, table: Table) -> None:
        """A table that goes on over pages, with its titles on each."""
        widths = _widths(table.columns)
        self.need(self._first_part(table))
        for index, row in enumerate(table.rows):
            if self.need(_row_height(row)) or index == 0:
                self._row(table.columns, widths, [column.title for column in table.columns], bold=True)
                self.page.rule(MARGIN, MARGIN + sum(widths), self.top, GREY)
                self.top -= 0.02
            self._row(table.columns, widths, row)
        self.top -= 0.08

    def _row(self, columns: Sequence[Column], widths: list[float], cells: Sequence[Cell], bold: bool = False) -> None:
        height = _row_height(cells)
        self.top -= height
        middle = self.top + height / 2
        edge = MARGIN
        follows_number = False
        for column, width, cell in zip(columns, widths, cells, strict=True):
            left = edge + (0.1 if follows_number and not column.right else 0)
            edge += width
            room = edge - left - 0.06
            follows_number = column.right
            if isinstance(cell, Motif):
                self._logo(cell, left, middle, room)
            elif isinstance(cell, Sparkline):
                self._sparkline(cell, left, middle, room)
            else:
                lines = cell.split("\n")
                for index, line in enumerate(lines):
                    baseline = middle + ((len(lines) - 1) / 2 - index) * CELL_LINE - 0.035
                    words = fitted(line, room, CELL_SIZE, bold)
                    x = left + room if column.right else left
                    self.page.text(x, baseline, words, CELL_SIZE, bold=bold, right=column.right)

    def _logo(self, motif: Motif, left: float, middle: float, room: float) -> None:
        height = DRAWN_CELL_HEIGHT - 0.07
        width = min(room, 0.42 * height * motif.width)
        for colour, path in logo_paths(motif.frequencies, left, middle - height / 2, width, height):
            self.page.fill(path, colour)

    def _sparkline(self, sparkline: Sparkline, left: float, middle: float, room: float) -> None:
        shape = shape_of(sparkline)
        start, end = left + 0.2, left + room
        bottom, top = middle - 0.09, middle + 0.16
        self.page.fill(Path(shape.outline * (end - start, top - bottom) + (start, bottom)), sparkline.colour)
        self.page.rule(start, end, bottom - 0.007, GREY)
        self.page.text(start - 0.02, top - 0.05, shape.top, SCALE_SIZE, GREY, right=True)
        self.page.text(start - 0.02, bottom, "0", SCALE_SIZE, GREY, right=True)
        self.page.text(start, bottom - 0.075, shape.left, SCALE_SIZE, GREY)
        self.page.text(end, bottom - 0.075, shape.right, SCALE_SIZE, GREY, right=True)


def _row_height(cells: Sequence[Cell]) -> float:
    return max(
        CELL_PADDING + CELL_LINE * (1 + cell.count("\n")) if isinstance(cell, str) else DRAWN_CELL_HEIGHT
        for cell in cells
    )


def _widths(columns: Sequence[Column]) -> list[float]:
    """The columns' widths, all narrowed alike if they would not fit the page."""
    given = [column.width for column in columns if column.width]
    share = max((TEXT_WIDTH - sum(given)) / max(len(columns) - len(given), 1), 0.6)
    widths = [column.width or share for column in columns]
    scale = min(1, TEXT_WIDTH / sum(widths))
    return [width * scale for width in widths]
