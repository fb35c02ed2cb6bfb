"""One A4 page of text, shapes and figures. Lengths are in inches from the lower left corner."""

from collections.abc import Callable

from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from sitesift.report.style import INK, PAGE_HEIGHT, PAGE_WIDTH
from sitesift.report.text import width_of

POINTS = 72  # to an inch


class Page(Artist):
    """It draws straight on the renderer, which is several times faster than an artist for each table cell."""

    def __init__(self) -> None:
        super().__init__()
        self._steps: list[Callable[[RendererBase], None]] = []

    def text(
        self, x: float, y: float, words: str, size: float, colour: str = INK, bold: bool = False, right: bool = False
    ) -> None:
        """One line of text on the baseline `y`, which starts at `x` or, with `right`, ends there."""
        left = x - width_of(words, size, bold) if right else x

        def step(renderer: RendererBase) -> None:
            context = renderer.new_gc()
            context.set_foreground(colour)
            font = FontProperties(family="DejaVu Sans", size=size, weight="bold" if bold else "normal")
            renderer.draw_text(context, left * POINTS, y * POINTS, words, font, 0)
            context.restore()

        if words:
            self._steps.append(step)

    def fill(self, path: Path, colour: str) -> None:
        def step(renderer: RendererBase) -> None:
            context = renderer.new_gc()
            context.set_linewidth(0)
            renderer.draw_path(context, path, Affine2D().scale(POINTS), to_rgba(colour))
            context.restore()

        self._steps.append(step)

    def rule(self, left: float, right: float, y: float, colour: str) -> None:
        self.fill(Path([(left, y), (right, y), (right, y + 0.007), (left, y + 0.007)]), colour)

    def place(self, figure: Figure, x: float, y: float) -> None:
        """Show a figure with its lower left corner here, and leave it as it was."""

        def step(renderer: RendererBase) -> None:
            corners = figure.bbox_inches.get_points().copy()
            dpi = figure.dpi
            figure.set_dpi(POINTS)
            figure.bbox_inches.set_points(corners + (x, y))
            figure.draw(renderer)
            figure.bbox_inches.set_points(corners)
            figure.set_dpi(dpi)

        self._steps.append(step)

    def draw(self, renderer: RendererBase) -> None:
        for step in self._steps:
            step(renderer)

    def as_figure(self) -> Figure:
        figure = Figure(figsize=(PAGE_WIDTH, PAGE_HEIGHT))
        figure.add_artist(self)
        return figure
