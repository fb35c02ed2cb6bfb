"""From peaks to windows, and from windows to their sequences."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sitesift.core.errors import InputError, OptionError
from sitesift.core.options import Options, argument, option
from sitesift.core.regions import Genome, Regions, plain_chromosome
from sitesift.core.sequences import UNKNOWN, SequenceSet
from sitesift.core.wording import counted, examples
from sitesift.core.work import tracked

WIDTH = 200
MOST_OUTSIDE = 0.1  # the share of regions past the chromosome ends at which the assembly is taken to be wrong


@dataclass(frozen=True, kw_only=True)
class WindowOptions(Options):
    width: int | None = option(
        None, f"Window around each summit in bp; by default {WIDTH} for peaks, and sequences stay whole.", 10, 100_000
    )
    whole_peaks: bool = option(False, "Keep peaks whole, and only widen those that are narrower than the width.")

    def window(self, regions: Regions | SequenceSet, promoters: bool = False) -> str:
        """What `region_sequences` takes of each region, in words for a methods paragraph."""
        if isinstance(regions, SequenceSet):
            is_whole = self.width is None or self.whole_peaks
            return "each sequence whole" if is_whole else f"the central {self.width} bp of each sequence"
        if promoters and self.width is None and regions.are_features:
            return "each interval whole"
        width = self.width or WIDTH
        return f"each peak whole, and at least {width} bp" if self.whole_peaks else f"{width} bp around each summit"


def windows(regions: Regions, width: int, whole_peaks: bool = False) -> Regions:
    """One window for each distinct summit or, with `whole_peaks`, for each distinct peak."""
    table, notices = regions.table, list(regions.notices)
    distinct = len(table.drop_duplicates(["chrom", "start", "end"]))
    places = table.drop_duplicates(["chrom", "start", "end"] if whole_peaks else ["chrom", "summit"])
    if repeats := len(table) - len(places):
        what = "interval" if whole_peaks else "summit"
        notices.append(f"Left out {counted(repeats, 'row')} repeating an earlier {what}.")
    if not whole_peaks and len(places) > distinct:
        notices.append(f"There are {len(places):,} summits in {distinct:,} regions; each summit has its own window.")
    if not whole_peaks and (missing := int((~places.has_summit).sum())):
        notices.append(f"No summits are given for {counted(missing, 'peak')}; midpoints were used.")

    lengths = np.maximum(places.end - places.start, width) if whole_peaks else width
    starts = places.start - (lengths - places.end + places.start) // 2 if whole_peaks else places.summit - width // 2
    return replace(regions, table=places.assign(start=starts, end=starts + lengths), notices=tuple(notices))


def intervals(regions: Regions, width: int | None, whole_peaks: bool = False, promoters: bool = False) -> Regions:
    """What is cut from the genome: `windows`, unless `promoters` are to stay whole and the regions are such."""
    if not (promoters and width is None and regions.are_features):
        return windows(regions, width or WIDTH, whole_peaks)
    notice = "These intervals have strands and no summits, as promoters do, so they were used whole."
    distinct = regions.table.drop_duplicates(["chrom", "start", "end", "name"])
    return replace(regions, table=distinct, notices=(*regions.notices, notice))


def region_sequences(
    sets: Sequence[Regions | SequenceSet],
    genome: Genome | None,
    width: int | None,
    whole_peaks: bool = False,
    promoters: bool = False,
) -> list[SequenceSet]:
    """Each set's sequences. Without a `width`, given sequences stay whole, and so do `promoters` if the set is such."""

    def trimmed(sequences: SequenceSet) -> SequenceSet:
        if width is None or whole_peaks:
            return sequences
        first = np.maximum(sequences.summits - width // 2, 0)
        return sequences.cut(np.arange(len(sequences)), first, np.minimum(width, sequences.lengths - first))

    wanted = [intervals(one, width, whole_peaks, promoters) for one in sets if isinstance(one, Regions)]
    fetched = iter(fetch(genome, wanted) if wanted else ())
    return [next(fetched) if isinstance(one, Regions) else trimmed(one) for one in sets]


def fetch(genome: Genome | None, sets: Sequence[Regions], controls: Sequence[Regions] = ()) -> list[SequenceSet]:
    """The plus-strand sequences of several sets of intervals, in one pass over the genome.

    An interval that overhangs its chromosome is padded with N, never shifted, so its summit stays in place.
    `controls` follow the sets. They are our own choice of intervals, so those that are mostly N are simply left out.
    """
    if genome is None:
        raise OptionError(f"{sets[0].source} holds intervals, which need a genome: give {argument('genome')}.")
    requests = [_Request(regions) for regions in (*sets, *controls)]
    names = []
    for chromosome in tracked(genome, "Reading the genome"):
        names.append(chromosome.name)
        for request in requests:
            for rows in request.rows_on(chromosome.name):
                request.chroms[rows], request.chrom_lengths[rows] = chromosome.name, chromosome.length
                first, last = np.maximum(request.starts[rows], 0), np.minimum(request.ends[rows], chromosome.length)
                for row, start, end in zip(rows.tolist(), first.tolist(), last.tolist(), strict=True):
                    if start < end:
                        skipped = start - request.starts[row]
                        request.sequences[row][skipped : skipped + end - start] = chromosome.read(start, end)
    given = [request.finish(genome, names) for request in requests[: len(sets)]]
    chosen = [request.placed() for request in requests[len(sets) :]]
    return [*given, *(one.take(2 * one.known_bases() > one.lengths) for one in chosen)]


def scorable(sequences: SequenceSet, width: int) -> SequenceSet:
    """The sequences that have at least one word of this width without an unknown letter."""
    usable = sequences.longest_runs() >= width
    if not usable.any():
        raise InputError(f"no region has {width} bases of A, C, G and T in a row to score.", sequences.source)
    if usable.all():
        return sequences
    left_out = counted(int((~usable).sum()), "region")
    notice = f"Left out {left_out} with no scorable word (shorter than the motif, or N): "
    return sequences.take(usable).with_notice(f"{notice}{examples(sequences.names[~usable])}.")


def region_table(sequences: SequenceSet) -> pd.DataFrame:
    """The sequences' places as the first four columns of a BED file."""
    ends = np.minimum(sequences.origins + sequences.lengths, sequences.chrom_lengths)
    return pd.DataFrame(
        {"chrom": sequences.chroms, "start": np.maximum(sequences.origins, 0), "end": ends, "name": sequences.names}
    )


class _Request:
    """One set of intervals while its sequences are being filled in."""

    def __init__(self, regions: Regions) -> None:
        table = regions.table
        self.regions, self.starts, self.ends = regions, table.start.to_numpy(), table.end.to_numpy()
        self.sequences = SequenceSet.unknown(self.ends - self.starts, table["name"], regions.source)
        self.given_chroms = table.chrom.to_numpy(object)
        self.chroms, self.chrom_lengths = self.given_chroms.copy(), np.full(len(table), -1)
        self.by_plain_name: dict[str, dict[str, np.ndarray]] = defaultdict(dict)
        for name, rows in table.groupby("chrom").indices.items():
            self.by_plain_name[plain_chromosome(name)][name] = rows

    def rows_on(self, chromosome: str) -> list[np.ndarray]:
        """The rows on a chromosome. Its exact name overrides an earlier match in the other naming style."""
        spellings = self.by_plain_name.get(plain_chromosome(chromosome), {}).items()
        matched = [rows for name, rows in spellings if name == chromosome or self.chrom_lengths[rows[0]] < 0]
        for rows in matched:
            for row in rows if self.chrom_lengths[rows[0]] >= 0 else ():
                self.sequences[row][:] = UNKNOWN
        return matched

    def finish(self, genome: Genome, genome_names: list[str]) -> SequenceSet:
        source, summits = self.regions.source, self.regions.table.summit.to_numpy()
        absent = self.chrom_lengths < 0
        if absent.all():
            raise InputError(
                f"none of its chromosome names ({examples(self.chroms)}) occurs in the genome {genome.source} "
                f"({examples(genome_names)}). It is of another species, or names its chromosomes otherwise.",
                source,
            )
        outside = ~absent & (summits >= self.chrom_lengths)
        if outside.sum() > MOST_OUTSIDE * (~absent).sum():
            raise InputError(
                f"{outside.sum():,} of {(~absent).sum():,} regions lie beyond the chromosome ends in {genome.source}. "
                "They probably come from another assembly or species.",
                source,
            )
        kept = ~absent & ~outside
        notices = [*self.regions.notices, *genome.notices]
        if (renamed := np.flatnonzero(self.chroms != self.given_chroms)).size:
            pairs = examples(f"{self.given_chroms[row]} as {self.chroms[row]}" for row in renamed)
            notices.append(f"Chromosome names were matched to the genome's by adding or dropping chr: {pairs}.")
        if absent.any():
            where = f"on chromosomes absent from the genome: {examples(self.chroms[absent])}"
            notices.append(f"Left out {counted(absent.sum(), 'region')} {where}.")
        if outside.any():
            notices.append(
                f"Left out {counted(outside.sum(), 'region')} beyond a chromosome's end. Check the assembly."
            )
        if padded := (kept & ((self.starts < 0) | (self.ends > self.chrom_lengths))).sum():
            notices.append(f"Padded {counted(padded, 'window')} with N where they leave the chromosome.")

        placed = replace(self.placed(), notices=tuple(notices))
        return placed if kept.all() else placed.take(kept)

    def placed(self) -> SequenceSet:
        """All the sequences, with their places and the intervals' own columns."""
        summits = self.regions.table.summit.to_numpy()
        names = self.sequences.names.copy()
        for row in np.flatnonzero(names == "."):
            names[row] = f"{self.chroms[row]}:{summits[row]}"
        return replace(
            self.sequences,
            names=names,
            chroms=self.chroms,
            origins=self.starts,
            summits=summits - self.starts,
            chrom_lengths=self.chrom_lengths,
            columns=self.regions.table.reset_index(drop=True),
        )
