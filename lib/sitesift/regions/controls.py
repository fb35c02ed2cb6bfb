"""What a set of regions is compared with, and the two sets as a test should see them."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from sitesift.core.errors import InputError, OptionError
from sitesift.core.options import argument, option
from sitesift.core.regions import Genome, Regions
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import counted, examples
from sitesift.regions.flanks import are_in_genome, flanks, named_places
from sitesift.regions.gc_matched import gc_matched
from sitesift.regions.lengths import like_lengths
from sitesift.regions.places import Places
from sitesift.regions.repeats import without_repeats
from sitesift.regions.windows import WindowOptions, fetch, intervals, region_sequences, scorable
from sitesift.scan.shuffles import shuffler

ControlKind = Literal["given", "flanks", "genome", "shuffles"]
SHUFFLED_BASES = 2_000_000  # small sets get more shuffles, because rare sites need many to show how rare they are
FEWEST_SHUFFLES, MOST_SHUFFLES = 2, 50
FEWEST_FLANKS = 0.25  # for each region; with fewer, the regions leave no room for a control
NEARLY_ALL = 0.98
USUALLY_KEPT = 0.75  # of windows of a mammal's genome, once near-identical ones count once
MANY_COPIES = 0.1  # the share of Yes sequences that are copies, beyond the control's


@dataclass(frozen=True, kw_only=True)
class ControlOptions(WindowOptions):
    background: Literal["auto", "flanks", "genome", "shuffles"] = option(
        "auto",
        "The control if there is no No set: the regions' flanks, GC-matched windows of the genome, or dinucleotide "
        "shuffles. By default the first of these that the inputs allow.",
    )
    keep_repeats: bool = option(False, "Test repeats as they are, for a factor that binds microsatellites or such.")


@dataclass(frozen=True)
class Control:
    kind: ControlKind
    sequences: SequenceSet  # with their coordinates, if they come from the genome

    @property
    def description(self) -> str:
        """What the Yes set was compared with, for sentences."""
        nouns = {"given": "No sequence", "flanks": "flanking window", "genome": "GC-matched genomic window"}
        return counted(len(self.sequences), nouns[self.kind]) if self.kind in nouns else "their dinucleotide shuffles"


@dataclass(frozen=True)
class ComparedSets:
    """All sequences are in an order that depends only on their letters."""

    yes: SequenceSet
    control: Control
    tested_yes: SequenceSet  # each place once; against shuffles also without repeats
    tested_no: SequenceSet | None  # None against shuffles, which a test makes of `tested_yes`
    notices: tuple[str, ...]
    excess_copies: float = 0  # the share of Yes that the test leaves out, less that share of the control
    tested_rows: np.ndarray | None = None  # where they are in Yes followed by the control, unless they were cut


def compared_sets(
    yes: Regions | SequenceSet,
    no: Regions | SequenceSet | None,
    genome: Genome | None,
    narrowest: int,
    options: ControlOptions,
) -> ComparedSets:
    """The Yes sequences that hold a word of the `narrowest` motif, with the No set or the control that stands in."""
    if no is None:
        yes_set, control = _with_control(yes, genome, narrowest, options)
    else:
        both = region_sequences([yes, no], genome, options.width, options.whole_peaks, promoters=True)
        yes_set, no_set = (scorable(one, narrowest).in_content_order() for one in both)
        control = Control("given", no_set)

    return _compared(yes_set, control, options.keep_repeats)


def with_repeats_kept(sets: ComparedSets) -> ComparedSets | None:
    """The same sets with every copy of a repeat counted; None unless Yes is rich in such copies."""
    if sets.excess_copies < MANY_COPIES:
        return None
    kept = _compared(sets.yes, sets.control, keep_repeats=True)
    return kept if sets.excess_copies - kept.excess_copies >= MANY_COPIES else None


def _compared(yes_set: SequenceSet, control: Control, keep_repeats: bool) -> ComparedSets:
    tested_yes, tested_no, rows = _each_place_once(yes_set, control, keep_repeats)
    control_kept = USUALLY_KEPT if tested_no is None else len(tested_no) / len(control.sequences)
    excess_copies = control_kept - len(tested_yes) / len(yes_set)
    notices = [f"Yes: {notice}" for notice in tested_yes.notices]
    if tested_no is not None:
        notices += [f"No: {notice}" for notice in tested_no.notices]
        uncut = tested_yes.letters
        tested_yes, tested_no = like_lengths(replace(tested_yes, notices=()), replace(tested_no, notices=()))
        rows = rows if tested_yes.letters is uncut else None
        notices += [*tested_yes.notices, *tested_no.notices]
    return ComparedSets(yes_set, control, tested_yes, tested_no, tuple(notices), excess_copies, rows)


def shuffles_of(sequences: SequenceSet, seed: int) -> SequenceSet:
    """Replicates of the set, one after another, each sequence with the dinucleotides of its original."""
    count = int(np.clip(SHUFFLED_BASES // sequences.lengths.sum(), FEWEST_SHUFFLES, MOST_SHUFFLES))
    shuffled = shuffler(replace(sequences, notices=()), "dinucleotide", seed)
    return SequenceSet.concatenate([shuffled(replicate) for replicate in range(count)])


def _with_control(
    yes: Regions | SequenceSet, genome: Genome | None, narrowest: int, options: ControlOptions
) -> tuple[SequenceSet, Control]:
    wanted = options.background
    if genome is None and wanted in ("flanks", "genome"):
        raise OptionError(f"{argument('background')} {wanted} needs {argument('genome')}.")

    beside = None
    if genome is not None and wanted in ("auto", "flanks"):
        yes_set, beside = _with_flanks(yes, genome, options)
    else:
        [yes_set] = region_sequences([yes], genome, options.width, options.whole_peaks, promoters=True)
    yes_set = scorable(yes_set, narrowest).in_content_order()

    if beside is not None and len(beside) >= FEWEST_FLANKS * len(yes_set):
        return yes_set, Control("flanks", beside.in_content_order())
    if wanted == "flanks":
        problem = "the regions leave no room for flanks, or their names give no places in this genome."
        raise InputError(f"{problem} Choose another {argument('background')}.", yes.source)
    if genome is not None and (wanted == "genome" or (wanted == "auto" and isinstance(yes, SequenceSet))):
        drawn = gc_matched(yes_set, genome, options.seed).in_content_order()
        return yes_set, Control("genome", drawn if isinstance(yes, Regions) else _elsewhere(drawn, yes_set))
    return yes_set, Control("shuffles", shuffles_of(yes_set, options.seed))


def _elsewhere(drawn: SequenceSet, yes: SequenceSet) -> SequenceSet:
    """The drawn windows that are not the Yes sequences' own places, which only their letters can tell."""
    places = Places.of(SequenceSet.concatenate([yes, drawn]), keep_repeats=True)
    is_other = ~places.in_both(len(yes))[len(yes) :]
    return drawn.take(is_other) if is_other.any() else drawn


def _with_flanks(
    yes: Regions | SequenceSet, genome: Genome, options: ControlOptions
) -> tuple[SequenceSet, SequenceSet | None]:
    """The Yes sequences, and their flanks if their places in the genome are known."""
    if isinstance(yes, Regions):
        windows = intervals(yes, options.width, options.whole_peaks, promoters=True)
        yes_set, beside = fetch(genome, [windows], controls=[flanks(windows, yes)])
        return yes_set, beside

    [yes_set] = region_sequences([yes], genome, options.width, options.whole_peaks)
    if places := named_places(yes):
        trimmed = len(yes_set.letters) < len(yes.letters)
        windows = intervals(places, options.width) if trimmed else places
        with suppress(InputError):  # the names are places in another genome
            fetched, beside = fetch(genome, [places], controls=[flanks(windows, places)])
            if are_in_genome(yes, fetched):
                return yes_set, beside
    return yes_set, None


def _each_place_once(
    yes: SequenceSet, control: Control, keep_repeats: bool
) -> tuple[SequenceSet, SequenceSet | None, np.ndarray | None]:
    """The tested Yes and No sequences, and their rows in Yes followed by the control."""
    if control.kind == "shuffles":
        places = Places.of(yes, keep_repeats)
        distinct = _distinct(yes, places.sequences, places.kept)
        return distinct if keep_repeats else without_repeats(distinct), None, None

    pooled = SequenceSet.concatenate([yes, control.sequences])
    is_yes = np.arange(len(pooled)) < len(yes)
    places = Places.of(pooled, keep_repeats)
    shared = places.in_both(len(yes))
    loser = _loser_of_shared(shared[is_yes], shared[~is_yes], control, yes.source)
    loses_shared = np.where(is_yes, loser != "No", loser != "Yes")
    rows = np.flatnonzero(~(shared & loses_shared))
    if loser == "both":
        masked, kept = places.masked.take(rows) if shared.any() else places.masked, places.kept[rows]
    else:  # the copy that stood for a shared place may just have gone
        places = Places.of(pooled.take(rows), keep_repeats)
        masked, kept = places.masked, places.kept

    sides = []
    for side, whole, own in (("Yes", yes, is_yes), ("No", control.sequences, ~is_yes)):
        remaining = whole.take(~shared[own]) if loser in (side, "both") and shared.any() else whole
        notice = _notice_of_shared(side, loser, int(shared[own].sum()), len(whole), control)
        remaining = remaining.with_notice(notice) if notice else remaining
        distinct = _distinct(remaining, masked.take(kept & own[rows]), kept[own[rows]])
        sides.append(distinct if side == "Yes" or control.kind == "given" else replace(distinct, notices=whole.notices))
    return sides[0], sides[1], rows[kept]


def _loser_of_shared(yes_shared: np.ndarray, no_shared: np.ndarray, control: Control, source: str) -> str:
    """A place in both sets counts in neither, unless one set is simply a part of the other, as of all peaks."""
    yes_is_part, no_is_part = yes_shared.mean() >= NEARLY_ALL, no_shared.mean() >= NEARLY_ALL
    if no_is_part and (yes_is_part or control.kind != "given"):
        raise InputError("Yes and No are the same places, so there is nothing to compare.", source)
    drawn_control_holds_yes = control.kind != "given" and yes_shared.mean() > 1 - NEARLY_ALL
    return "No" if yes_is_part or drawn_control_holds_yes else "Yes" if no_is_part else "both"


def _notice_of_shared(side: str, loser: str, shared: int, total: int, control: Control) -> str:
    if side == loser:
        return f"It includes the other set, so the test takes its other {total - shared:,} sequences."
    if shared and (side, loser) == ("Yes", "both"):
        other = "No" if control.kind == "given" else "the control"
        return f"{shared:,} of {total:,} also occur in {other}. The test counts those places in neither set."
    return ""


def _distinct(whole: SequenceSet, distinct: SequenceSet, kept: np.ndarray) -> SequenceSet:
    """The distinct sequences, with the notices of the whole set and one of what was left out."""
    if not kept.any():
        raise InputError("all its sequences are near-identical to some of the other set.", whole.source)
    distinct = replace(distinct, notices=whole.notices, source=whole.source)
    if kept.all():
        return distinct
    return distinct.with_notice(
        f"The test counts overlapping and near-identical sequences once, which leaves out {(~kept).sum():,} "
        f"of {len(kept):,}: {examples(sorted(whole.names[~kept]))}."
    )
