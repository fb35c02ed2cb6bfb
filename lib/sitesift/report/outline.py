"""A report ready to be rendered: its blocks in their final order, with each figure drawn once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from matplotlib.figure import Figure

from sitesift.core.result import Result
from sitesift.core.wording import shortened
from sitesift.report.blocks import AlignedLogos, Back, Block, Listing, Methods, Plot, Title
from sitesift.report.figures import figure_of
from sitesift.report.methods import methods_section


@dataclass(frozen=True)
class Outline:
    title: str
    dataset: str
    answer: str
    notices: tuple[str, ...]
    blocks: list[Block]  # without Title, Back and Methods, which have been resolved
    figures: dict[str, Figure]  # by the name of their block

    @classmethod
    def of(cls, result: Result, blocks: Sequence[Block]) -> Self:
        [title] = (block.text for block in blocks if isinstance(block, Title))
        [methods] = (block for block in blocks if isinstance(block, Methods))
        front = [block for block in blocks if not isinstance(block, Title | Listing | Back | Methods)]
        listings = [block for block in blocks if isinstance(block, Listing)]
        listings.sort(key=lambda listing: not listing.motifs)  # the one with logos is the main one
        back = [inner for block in blocks if isinstance(block, Back) for inner in block.blocks]
        ordered = [*front, *listings, *back, *methods_section(methods, result)]
        figures = {}
        for block in ordered:
            if isinstance(block, Plot | AlignedLogos):
                if block.name in figures:
                    raise ValueError(f"two figures are named {block.name!r}")
                figures[block.name] = figure_of(block)
        return cls(title, shortened(result.dataset, 200), result.answer, result.notices, ordered, figures)
