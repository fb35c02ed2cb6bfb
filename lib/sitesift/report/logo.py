"""Sequence logos as outlines. All letters of one colour are a single path, which is quick to draw."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath

from sitesift.report.style import BLUE, GREEN, ORANGE, RED

COLOURS = {"A": GREEN, "C": BLUE, "G": ORANGE, "T": RED}
LETTER_WIDTH = 0.94  # of a column
LEAST_HEIGHT = 0.01  # of the logo; a lower letter could not be seen


class Letter(NamedTuple):
    base: str
    position: int
    bottom: float  # in shares of the logo's full height, which is 2 bits
    height: float


@cache
def glyph(base: str) -> Path:
    """A letter's outline in the unit square."""
    outline = TextPath((0, 0), base, prop=FontProperties(family="DejaVu Sans", weight="bold"))
    vertices = np.asarray(outline.vertices)
    corners = vertices[outline.codes != Path.CLOSEPOLY]
    return Path((vertices - corners.min(axis=0)) / np.ptp(corners, axis=0), outline.codes)


def letters(frequencies: np.ndarray) -> list[Letter]:
    """The letters of a logo, with the most frequent on top at each position.

    >>> letters(np.array([[0.5, 0, 0, 0.5]]))
    [Letter(base='A', position=0, bottom=0.0, height=0.25), Letter(base='T', position=0, bottom=0.25, height=0.25)]
    """
    bits = 2 + (frequencies * np.log2(np.maximum(frequencies, 1e-300))).sum(axis=1, keepdims=True)
    stacked = []
    for position, heights in enumerate((frequencies * bits / 2).tolist()):
        bottom = 0.0
        for height, base in sorted(zip(heights, COLOURS, strict=True)):
            if height >= LEAST_HEIGHT:
                stacked.append(Letter(base, position, bottom, height))
                bottom += height
    return stacked


def logo_paths(frequencies: np.ndarray, x: float, y: float, width: float, height: float) -> Iterator[tuple[str, Path]]:
    """Each colour's path, for a logo that fills this box."""
    step = width / len(frequencies)
    outlines: dict[str, list[Path]] = {}
    for letter in letters(frequencies):
        size = (LETTER_WIDTH * step, letter.height * height)
        corner = (x + letter.position * step, y + letter.bottom * height)
        unit = glyph(letter.base)
        outlines.setdefault(letter.base, []).append(Path(np.asarray(unit.vertices) * size + corner, unit.codes))
    for base, paths in outlines.items():
        yield COLOURS[base], Path.make_compound_path(*paths)
