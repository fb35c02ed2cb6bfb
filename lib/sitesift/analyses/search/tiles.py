"""Sequences of any length as a stream of short tiles, so that a search needs little memory."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sitesift.core.regions import Genome
from sitesift.core.sequences import SequenceSet

TILE_BASES = 10_000
READ_BASES = 200 * TILE_BASES


class Tile(NamedTuple):
    """A tile owns the sites that start in its first TILE_BASES; its letters run on by twice the widest motif.

    It therefore holds each of its sites whole, and also the other strand's reading of a palindromic one.
    """

    chrom: str
    origin: int
    region: str
    letters: np.ndarray
    is_first: bool  # of its sequence


def sequence_tiles(sequences: SequenceSet, widest: int) -> list[Tile]:
    """Tiles in the order of their places."""
    tiles = []
    for index in np.argsort(sequences.digests, kind="stable").tolist():  # settles the order of same-named sequences
        letters, origin = sequences[index], int(sequences.origins[index])
        for offset in range(0, len(letters), TILE_BASES):
            part = letters[offset : offset + TILE_BASES + 2 * widest]
            tiles.append(
                Tile(sequences.chroms[index], origin + offset, sequences.names[index], part, is_first=offset == 0)
            )
    return sorted(tiles, key=lambda tile: tile[:3])


def genome_tiles(genome: Genome, widest: int) -> Iterator[Tile]:
    for chromosome in genome:
        for first in range(0, chromosome.length, READ_BASES):
            # A copy, or a few tiles that are kept would keep their whole chromosomes in memory.
            letters = chromosome.read(first, min(first + READ_BASES + 2 * widest, chromosome.length)).copy()
            for offset in range(0, min(len(letters), READ_BASES), TILE_BASES):
                part = letters[offset : offset + TILE_BASES + 2 * widest]
                yield Tile(chromosome.name, first + offset, chromosome.name, part, is_first=first + offset == 0)
