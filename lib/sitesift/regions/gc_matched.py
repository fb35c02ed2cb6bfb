"""Random windows of a genome with the GC content of a Yes set."""

from dataclasses import replace
from zlib import crc32

import numpy as np
import pandas as pd

from sitesift.core.errors import InputError
from sitesift.core.regions import Chromosome, Genome, plain_chromosome
from sitesift.core.sequences import UNKNOWN, SequenceSet
from sitesift.core.work import tracked
from sitesift.regions.composition import C, Composition, G

GC_BINS = 40
WINDOWS_WANTED = 5000  # and at least two for each Yes sequence
PIECE_BASES = 5_000_000
_COLUMNS = ["key", "bin", "chrom", "chrom_length", "start", "letters"]


def gc_matched(yes: SequenceSet, genome: Genome, seed: int) -> SequenceSet:
    """Windows that overlap neither each other nor the places of Yes.

    The genome is tiled with windows, and each gets a random key. While the genome streams past, each bin of GC content
    keeps its quota of windows with the smallest keys.
    """
    length = int(np.quantile(yes.lengths, 0.95, method="lower"))
    per_sequence = max(2, WINDOWS_WANTED // len(yes))
    quotas = per_sequence * np.bincount(_gc_bin(Composition.of(yes).gc), minlength=GC_BINS)
    yes_rows = pd.Series(yes.chroms).map(plain_chromosome).to_frame("chrom").groupby("chrom").indices
    drawn = _Draw(quotas)
    for chromosome in tracked(genome, "Drawing GC-matched windows"):
        name = plain_chromosome(chromosome.name)
        keys = np.random.default_rng([seed, crc32(name.encode())]).random(chromosome.length // length)
        for row in yes_rows.get(name, ()):
            start, end = max(yes.origins[row], 0), yes.origins[row] + yes.lengths[row]
            keys[start // length : (end - 1) // length + 1] = np.inf
        at_once = max(PIECE_BASES // length, 1)
        for first in range(0, len(keys), at_once):
            drawn.offer(chromosome, first * length, length, keys[first : first + at_once])

    windows = drawn.best()
    if windows.empty:
        raise InputError(f"it has no free window of {length} bp with the GC content of the Yes set.", genome.source)
    letters = [np.frombuffer(window, np.uint8) for window in windows.letters]
    names = windows.chrom + ":" + (windows.start + length // 2).astype(str)
    no = replace(
        SequenceSet.from_letters(letters, names, genome.source),
        chroms=windows.chrom.to_numpy(object),
        chrom_lengths=windows.chrom_length.to_numpy(np.int64),
        origins=windows.start.to_numpy(np.int64),
    )
    if len(no) < 0.9 * quotas.sum():
        notice = f"The genome has only {len(no):,} of the {quotas.sum():,} GC-matched windows that were sought."
        return no.with_notice(notice)
    return no


class _Draw:
    """The windows with the smallest keys so far, in each bin."""

    def __init__(self, quotas: np.ndarray) -> None:
        self.quotas = quotas
        self.key_to_beat = np.where(quotas > 0, 1.0, 0.0)
        self.rows: list[tuple[object, ...]] = []

    def offer(self, chromosome: Chromosome, start: int, length: int, keys: np.ndarray) -> None:
        """Consecutive windows from `start` on, one for each key."""
        windows = chromosome.read(start, start + length * len(keys)).reshape(-1, length)
        bins = _gc_bin(((windows == C) | (windows == G)).mean(axis=1))
        wanted = (keys < self.key_to_beat[bins]) & (windows.max(axis=1) < UNKNOWN)
        for at in np.flatnonzero(wanted).tolist():
            place = chromosome.name, chromosome.length, start + at * length
            self.rows.append((keys[at], bins[at], *place, windows[at].tobytes()))
        if len(self.rows) > 2 * self.quotas.sum():
            best = self.best()
            self.rows = list(best.itertuples(index=False, name=None))
            by_bin = best.groupby("bin").key.agg(["size", "max"])
            full = by_bin[by_bin["size"] == self.quotas[by_bin.index]]
            self.key_to_beat[full.index] = full["max"]

    def best(self) -> pd.DataFrame:
        table = pd.DataFrame(self.rows, columns=_COLUMNS).sort_values(["bin", "key"])
        return table[table.groupby("bin").cumcount() < self.quotas[table.bin.to_numpy(np.int64)]]


def _gc_bin(gc: np.ndarray) -> np.ndarray:
    return np.minimum((gc * GC_BINS).astype(np.int64), GC_BINS - 1)
