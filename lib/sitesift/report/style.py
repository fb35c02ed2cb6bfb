"""Sizes, colours and number formats of all reports. The palette is Okabe and Ito's, which is colour-blind safe."""

import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib

PAGE_WIDTH, PAGE_HEIGHT, MARGIN = 8.27, 11.69, 0.7  # A4, in inches
TEXT_WIDTH = PAGE_WIDTH - 2 * MARGIN

BLUE, ORANGE, GREEN, RED, PURPLE, SKY = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9"
INK, GREY, LIGHT = "#1a1a1a", "#606060", "#c4c4c4"
PALETTE = (BLUE, RED, GREEN, PURPLE, ORANGE, SKY)
MODEL_COLOURS = dict(zip(("additive", "multiplicative", "match", "ips", "multiplicative_ips"), PALETTE, strict=False))

SETTINGS: dict[Any, Any] = {
    "text.parse_math": False,  # a $ in a user's name is a $
    "text.usetex": False,
    "pdf.fonttype": 42,  # journals ask for TrueType
    "svg.fonttype": "none",  # text stays text, which an author can edit
    "svg.hashsalt": "sitesift",  # or the ids in a file would be random
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],  # matplotlib has the first; an SVG's viewer may not
    "font.size": 7.5,
    "axes.titlesize": 8.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.titley": 1.0,
    "xtick.labelsize": 7,
    "ytick.labelsize": 7,
    "lines.linewidth": 1.2,
    "legend.frameon": False,
    "legend.fontsize": 7,
}


@contextmanager
def report_style() -> Iterator[None]:
    """The settings under which figures are made and saved."""
    with matplotlib.rc_context(SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it is drawn as a box
        yield


def fixed(value: float, digits: int = 2) -> str:
    return "NA" if math.isnan(value) else f"{value:,.{digits}f}"
