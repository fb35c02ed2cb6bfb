"""What is tested: from sets or a table, of peaks, sequences or genes, to sequences with a value for each condition."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from sitesift.analyses.activity.sets import Sets, as_table, set_notices
from sitesift.analyses.activity.values import comparable, measure_of
from sitesift.core import limits
from sitesift.core.conditions import Conditions, Measure
from sitesift.core.errors import InputError, OptionError
from sitesift.core.genes import Annotation
from sitesift.core.options import argument, option
from sitesift.core.regions import Genome, Regions
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import counted
from sitesift.genes.ids import match_genes, unmatched_notices
from sitesift.regions.places import Places
from sitesift.regions.promoters import PromoterWindow, genes_with_promoters, promoters_of
from sitesift.regions.windows import WindowOptions, region_sequences

STATED: dict[str, Measure] = {"changes": "change", "levels": "level"}
UNLIKE_LENGTHS = 1.2  # the ratio of two sets' median lengths from which length alone could tell them apart
LONGEST_WHOLE = 2000  # the median length up to which a table's regions are narrow peaks, to be used whole


@dataclass(frozen=True, kw_only=True)
class UnitOptions(WindowOptions, PromoterWindow):
    values: Literal["auto", "changes", "levels"] = option(
        "auto",
        "What a table's columns of values are: changes, each tested as it is, or the levels in several samples, each "
        "tested against their mean. By default, counts are levels, and so are columns that are mostly positive "
        "and much alike.",
    )
    keep_repeats: bool = option(False, "Test repeats as they are, for a factor that binds microsatellites or such.")


@dataclass(frozen=True)
class Units:
    sequences: SequenceSet
    values: pd.DataFrame  # [sequence, condition]
    measure: Measure
    window: str  # in words
    notices: tuple[str, ...]
    symbols: np.ndarray | None = None  # if the sequences are genes' promoters
    masked: SequenceSet | None = None  # the sequences with N for copies, once each place is there once

    @property
    def noun(self) -> str:
        return "region" if self.symbols is None else "promoter"

    def take(self, indices: np.ndarray) -> "Units":
        return replace(
            self,
            sequences=self.sequences.take(indices),
            values=self.values.iloc[indices].reset_index(drop=True),
            symbols=None if self.symbols is None else self.symbols[indices],
        )


def units_of(
    given: Sets | Conditions, genome: Genome | None, known: Annotation | SequenceSet | None, options: UnitOptions
) -> Units:
    """The units, in an order that depends only on their letters."""
    table = given if isinstance(given, Conditions) else as_table(given)
    if not isinstance(table, Conditions):
        units = _of_sets(table, genome, options)
    elif table.of_genes:
        units = _of_genes(table, genome, known, options)
    else:
        units = _of_regions(table, genome, options)
    units = units.take(np.lexsort((units.sequences.names.astype(str), units.sequences.digests)))

    measure, notices = units.measure, units.notices
    if measure == "value":
        measure = STATED.get(options.values) or measure_of(units.values)
        if measure == "level" and units.values.shape[1] == 1:
            raise OptionError(f"{argument('values')} levels needs at least two samples to compare.")
        if measure == "level" and options.values == "auto":
            notice = "The columns look like the levels in several samples, so each was compared with their mean."
            notices += (f"{notice} If they are changes, say so with {argument('values')}.",)
    values = comparable(units.values, measure).rename(columns=str)
    if values.columns.str.isdecimal().all():  # clusters: 2 comes before 10
        values = values[sorted(values.columns, key=int)]
    return replace(units, values=values, measure=measure, notices=notices)


def each_place_once(units: Units, keep_repeats: bool) -> Units:
    """A place belongs to every set that has it, or has the mean of its values."""
    places = Places.of(units.sequences, keep_repeats)
    by_place = units.values.groupby(places.numbers)
    merged = by_place.transform("max" if units.measure == "label" else "mean")
    distinct = replace(units, values=merged).take(np.flatnonzero(places.kept))
    distinct = replace(distinct, masked=places.sequences)
    if places.kept.all():
        return distinct
    rule = "is in every set that has it" if units.measure == "label" else "has the mean of its values"
    notice = (
        f"Overlapping and near-identical sequences count once, which leaves {places.kept.sum():,} of "
        f"{len(places.kept):,}. A place {rule}."
    )
    return replace(distinct, notices=(*units.notices, notice))


def _of_sets(sets: Mapping[str, Regions | SequenceSet], genome: Genome | None, options: UnitOptions) -> Units:
    if len(sets) == 1:
        [(name, peaks)] = sets.items()
        return _by_strength(name, peaks, genome, options)

    parts = region_sequences(list(sets.values()), genome, options.width, options.whole_peaks, promoters=True)
    notices = set_notices({name: part.notices for name, part in zip(sets, parts, strict=True)})
    window = " or ".join(dict.fromkeys(options.window(one, promoters=True) for one in sets.values()))
    lengths = [int(np.median(part.lengths)) for part in parts]
    if max(lengths) > UNLIKE_LENGTHS * min(lengths) and not options.whole_peaks:
        parts = region_sequences(parts, None, min(lengths))
        window = f"the central {min(lengths)} bp of each sequence"
        notices += (f"The sets' median lengths run from {min(lengths):,} to {max(lengths):,} bp. Tested was {window}.",)
    members = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    limits.refuse_past(limits.CONDITION_VALUES, len(members) * len(parts), "regions times sets", parts[0].source)
    labels = pd.DataFrame(np.eye(len(parts))[members], columns=list(sets))
    return Units(SequenceSet.concatenate(parts), labels, "label", window, notices)


def _by_strength(name: str, peaks: Regions | SequenceSet, genome: Genome | None, options: UnitOptions) -> Units:
    if isinstance(peaks, SequenceSet) or peaks.table.strength.nunique() < 2:
        problem = "one set alone is tested by its peaks' strength, and this one gives none."
        raise InputError(f"{problem} Give two or more sets, or use Site enrichment.", peaks.source)
    [sequences] = region_sequences([peaks], genome, options.width, options.whole_peaks)
    strengths = sequences.columns.strength.to_frame(name)
    return Units(sequences, strengths, "strength", options.window(peaks), sequences.notices)


def _of_regions(table: Conditions, genome: Genome | None, options: UnitOptions) -> Units:
    rows = table.rows.assign(row=np.arange(len(table.rows)))
    regions = Regions(rows, table.source, notices=table.notices)
    # A table's regions are merged from several samples' peaks, so their midpoints are often far from any summit.
    is_narrow = (rows.end - rows.start).median() <= LONGEST_WHOLE
    if options.width is None and not rows.has_summit.any() and is_narrow:
        options = replace(options, whole_peaks=True)
    [sequences] = region_sequences([regions], genome, options.width, options.whole_peaks)
    values = table.values.iloc[sequences.columns.row].reset_index(drop=True)
    return Units(sequences, values, table.measure, options.window(regions), sequences.notices)


def _of_genes(
    table: Conditions, genome: Genome | None, known: Annotation | SequenceSet | None, options: UnitOptions
) -> Units:
    if known is None:
        raise OptionError(f"{table.source} holds genes, which need their promoters: give {argument('known')}.")
    annotation = genes_with_promoters(known, options)
    if isinstance(known, Annotation) and table.rows.gene.isin(known.table.chrom).all():
        advice = f"leave out {argument('annotation')}, which is for genes. Peak targets finds the regions' genes."
        raise OptionError(f"the rows of {table.source} are regions: {advice}")
    entries = match_genes(table.rows.rename(columns={"gene": "entry"}), annotation, table.source)
    matched = (entries.row >= 0).to_numpy()
    listed_values = table.values.replace(0, np.nan) if table.is_selection else table.values
    by_gene = listed_values[matched].groupby(entries.row.to_numpy()[matched])
    values = by_gene.max() if table.measure == "label" else by_gene.mean()
    notices = [*table.notices, *annotation.notices, *unmatched_notices(entries, annotation)]
    if repeats := int((by_gene.count().max(axis=1) > 1).sum()):
        notices.append(f"Merged the entries of {counted(repeats, 'gene')} with more than one.")
    if table.is_selection:
        values = values.reindex(annotation.table.index).fillna(0)

    genes = annotation.table.loc[values.index]
    given_symbols = entries[matched].groupby("row").symbol.max().reindex(genes.index, fill_value="")
    symbols = genes.symbol.replace("", np.nan).fillna(given_symbols.replace("", np.nan)).fillna(genes.gene)
    sequences, _ = promoters_of(genes, known, genome, options)
    found = pd.Index(genes.gene).get_indexer(sequences.names)
    window = "each given promoter whole"
    if isinstance(known, Annotation):
        window = f"{options.upstream} bp before to {options.downstream} bp after each transcription start"
    values = values.iloc[found].reset_index(drop=True)
    return Units(sequences, values, table.measure, window, (*notices, *sequences.notices), symbols.to_numpy()[found])
