"""What a report is made of. A tool returns a list of these blocks, and the PDF and HTML renderers draw them.

Lengths are in inches on the printed page. All text is plain text, never markup.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TypeAlias

import numpy as np
import pandas as pd

from sitesift.core.motif import Motif, MotifLibrary
from sitesift.report.style import BLUE


@dataclass(frozen=True)
class Title:
    """The first block. The result's dataset, answer and notices are put under it."""

    text: str


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Caption:
    """How to read the plot or table above it."""

    text: str


@dataclass(frozen=True)
class Sparkline:
    """A small plot in a table's cell, filled from zero. The ends of both axes are written beside it."""

    x: np.ndarray
    y: np.ndarray
    _: KW_ONLY
    unit: str = "bp"  # of x; the column's title says what y is
    top: float | None = None  # of the y axis, so that rows can share a scale; by default the highest y
    colour: str = BLUE


Cell: TypeAlias = str | Motif | Sparkline  # text may have several lines; a motif is drawn as its logo


@dataclass(frozen=True)
class Column:
    title: str
    width: float | None = None  # columns without one share what the others leave of the page
    right: bool = False  # aligned to the right, as numbers are


@dataclass(frozen=True)
class Table:
    """A few chosen rows. The whole of a result's table belongs in a Listing."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]


@dataclass(frozen=True)
class Plot:
    """A figure, which is also saved as figures/NAME.svg. `draw` is called with one Axes for each panel.

    Everything that was drawn with a `label` goes into one legend below the panels.
    """

    name: str  # never a user's text
    draw: Callable[..., object]
    _: KW_ONLY
    panels: int = 1
    columns: int | None = None  # panels to a row; by default all of them
    height: float = 1.6  # of each panel
    left: float = 0.6  # room for labels to the left of each panel
    below: float = 0.45  # and below it


@dataclass(frozen=True)
class AlignedMotif:
    label: str  # may have several lines
    motif: Motif
    offset: int = 0  # the column of the alignment in which the logo starts; it may be negative
    reverse: bool = False  # draw the reverse complement


@dataclass(frozen=True)
class AlignedLogos:
    """Logos one above the other, on shared columns. It is a figure too: figures/NAME.svg."""

    name: str
    rows: Sequence[AlignedMotif]


@dataclass(frozen=True)
class Listing:
    """Every row of a result's table, to search and sort in report.html. The PDF only points to it.

    It follows the findings, wherever it stands in the list. Columns without any value are left out.
    """

    title: str
    table: pd.DataFrame  # best first; numbers stay numbers, and are formatted by the renderer
    columns: Mapping[str, str]  # the columns to show, and their titles
    _: KW_ONLY
    file: str  # the output that holds the table
    motifs: Collection[Motif] = ()  # a row gets the logo of the motif whose id is in its `motif_column`
    motif_column: str = "motif_id"
    group: str | None = None  # a column; rows with the same value are folded under the first of them
    group_names: Mapping[str, str] = field(default_factory=dict)  # what to call those values


@dataclass(frozen=True)
class Methods:
    """A paragraph to paste into a paper. It comes last, wherever it stands in the list.

    The version, the genome, the library, the window and the settings are added to the text.
    """

    text: str  # {Author} stands for a citation in `methods.REFERENCES`
    _: KW_ONLY
    library: MotifLibrary | None = None
    window: str = ""  # such as "200 bp around each summit"
    unused: Collection[str] = ()  # the options, and "genome", that had no effect on this result


@dataclass(frozen=True)
class Back:
    """Checks and details. They follow all the findings, wherever this stands in the list."""

    blocks: Sequence["Block"]


Block: TypeAlias = Title | Heading | Paragraph | Caption | Table | Plot | AlignedLogos | Listing | Methods | Back
