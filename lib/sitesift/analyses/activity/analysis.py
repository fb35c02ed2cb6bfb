"""Factor activity: which motifs and factors mark each of many conditions?"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sitesift.analyses.activity.answer import answer
from sitesift.analyses.activity.covariates import covariates
from sitesift.analyses.activity.evidence import Scanned
from sitesift.analyses.activity.factors import factor_table, significant_factors
from sitesift.analyses.activity.independence import independent_motifs
from sitesift.analyses.activity.sets import Sets
from sitesift.analyses.activity.units import UnitOptions, Units, each_place_once, units_of
from sitesift.analyses.activity.values import contrasts
from sitesift.core.conditions import Conditions, Measure
from sitesift.core.errors import InputError, OptionError
from sitesift.core.genes import Annotation
from sitesift.core.motif import Motif, MotifLibrary
from sitesift.core.options import argument, option
from sitesift.core.regions import Genome
from sitesift.core.regulons import Regulons
from sitesift.core.result import Output, Result
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import examples
from sitesift.core.work import one_blas_thread
from sitesift.motifs.lookalikes import closest_leaders, group_names
from sitesift.regions.composition import Composition
from sitesift.stats.conditions import ConditionDesign
from sitesift.stats.ranking import significance

FEWEST_SEQUENCES = 10
LITTLE_LEFT = 0.2  # of a condition's variance, once composition is allowed for
MOTIF_COLUMNS = ["condition", "motif_id", "name", "group", "independent", "effect", "z", "p_value", "q_value"]


@dataclass(frozen=True, kw_only=True)
class ActivityOptions(UnitOptions):
    max_q: float = option(0.05, "Motifs and factors with a q-value up to this count as found.", 0, 1)


@dataclass(frozen=True, kw_only=True, eq=False)
class ActivityResult(Result):
    TOOL = "activity"

    options: ActivityOptions
    motifs: pd.DataFrame  # every motif in every condition; within a condition the strongest first, whichever the sign
    factors: pd.DataFrame  # likewise
    signals: pd.DataFrame  # the rows of `motifs` that lead an independent group, with the column lacking
    conditions: pd.DataFrame  # one row for each: its size, and what marks it
    library: MotifLibrary
    measure: Measure
    noun: str  # what was tested: region or promoter
    tested: int  # how many of them
    window: str
    regulons: str  # their source, if any were given

    @property
    def matrix(self) -> pd.DataFrame:
        """z [motif id, condition]."""
        return self.motifs.pivot(index="motif_id", columns="condition", values="z")[self.conditions.condition]

    def files(self) -> dict[str, Output | None]:
        return {"motifs.tsv": self.motifs, "factors.tsv": self.factors, "conditions.tsv": self.conditions}


@one_blas_thread
def activity(
    conditions: Sets | Conditions,
    motifs: MotifLibrary,
    options: ActivityOptions | None = None,
    *,
    genome: Genome | None = None,
    known: Annotation | SequenceSet | None = None,
    regulons: Regulons | None = None,
    name: str = "dataset",
) -> ActivityResult:
    """Test a library in all conditions with one scan, allowing for base composition.

    `conditions` are named sets of peaks, sequences or genes, or a table. One set of peaks is tested by their strength.
    Genes need `known`: an annotation, with the `genome`, or ready promoters whose whole headers name their genes.
    """
    options = options or ActivityOptions()
    library = sorted(motifs, key=lambda motif: motif.id)
    units = units_of(conditions, genome, known, options)
    if regulons and units.symbols is None:
        raise OptionError(f"{argument('regulons')} names target genes, so it needs genes, not regions.")
    if units.values.columns.tolist() in (["change"], ["strength"]):  # a table's only contrast has no name of its own
        units = replace(units, values=units.values.set_axis([name], axis=1))
    places = each_place_once(units, options.keep_repeats)
    _refuse_untestable(places)

    values = contrasts(places.values, places.measure, of_genes=places.symbols is not None)
    assert places.masked is not None
    allowed_for = covariates(Composition.of(places.sequences), Composition.of(places.masked))
    design = ConditionDesign.adjusted(values, allowed_for)
    scanned = Scanned.of(places.masked, library, design, options.threads)
    names = places.values.columns
    groups = _groups(library, scanned.evidence.z[:, : len(names)])
    table = _motif_table(scanned, library, groups, names, options.max_q)
    signals = table[table.independent].drop_duplicates(["condition", "group"], ignore_index=True)
    signals["lacking"] = _lacking(signals, places)
    factors = factor_table(units, library, groups, scanned.evidence.z, regulons)
    found = significant_factors(factors, options.max_q)
    summary = _summary(places, design.information_left[: len(names)], signals, found)
    likely = _likely_factors(found, places) if regulons else found[:0]
    notices = [*places.notices, *motifs.notices, *(regulons.notices if regulons else ()), *_weak_tests(summary)]
    return ActivityResult(
        dataset=name,
        answer=answer(signals, likely, places, len(library), options.max_q),
        notices=tuple(dict.fromkeys(notices)),
        options=options,
        motifs=table,
        factors=factors,
        signals=signals,
        conditions=summary,
        library=motifs,
        measure=places.measure,
        noun=places.noun,
        tested=len(places.sequences),
        window=places.window,
        regulons=regulons.source if regulons else "",
    )


def _refuse_untestable(places: Units) -> None:
    source = places.sequences.source
    if len(places.sequences) < FEWEST_SEQUENCES:
        problem = f"a test needs at least {FEWEST_SEQUENCES} distinct {places.noun}s"
        raise InputError(f"{problem}, but there are {len(places.sequences)}.", source)
    if not (places.values.max() > places.values.min()).any():
        same = "are in the same sets" if places.measure == "label" else "have the same value"
        raise InputError(f"all {places.noun}s {same}, so there is nothing to compare.", source)


def _groups(library: list[Motif], z: np.ndarray) -> np.ndarray:
    """Each motif's group of look-alikes. All conditions share them: a motif leads by its largest z anywhere."""
    order = np.argsort(-np.nan_to_num(np.abs(z)).max(axis=1).round(4), kind="stable")
    ranked = [library[index] for index in order]
    return np.array(group_names(ranked, closest_leaders(ranked)), object)[np.argsort(order)]


def _motif_table(
    scanned: Scanned, library: list[Motif], groups: np.ndarray, conditions: pd.Index, max_q: float
) -> pd.DataFrame:
    evidence = scanned.evidence
    tests = [significance(evidence.z[:, condition], two_sided=True) for condition in range(len(conditions))]
    significant = np.column_stack([(test.q_value <= max_q) & test.z.notna() for test in tests])
    independent = independent_motifs(scanned, library, pd.factorize(groups)[0], significant, max_q)
    motif = np.tile(np.arange(len(library)), len(conditions))
    condition = np.repeat(np.arange(len(conditions)), len(library))
    table = pd.concat(tests, ignore_index=True).assign(
        condition=conditions.to_numpy(object)[condition],
        motif_id=np.array([one.id for one in library], object)[motif],
        name=np.array([one.name for one in library], object)[motif],
        group=groups[motif],
        independent=independent[motif, condition],
        effect=evidence.effect[motif, condition],
    )
    strongest_first = np.lexsort((-table.z.abs().round(6), condition))
    return table.iloc[strongest_first][MOTIF_COLUMNS].reset_index(drop=True)


def _lacking(rows: pd.DataFrame, places: Units) -> np.ndarray:
    """Whether each row's z points away from all that its condition has: out of a set, or down where nothing falls."""
    is_negative = (rows.z < 0).to_numpy()
    if places.measure not in ("label", "change"):
        return np.zeros(len(rows), bool)
    has_rises = (places.values.max() > 0)[rows.condition].to_numpy()
    has_falls = (places.values.min() < 0)[rows.condition].to_numpy()
    return np.where(is_negative, ~has_falls, ~has_rises)


def _likely_factors(found: pd.DataFrame, places: Units) -> pd.DataFrame:
    """Those worth naming. The best factor may go against the changes, as a lost repressor does."""
    is_best_of_changes = ~found.condition.duplicated() & (places.measure != "label")
    return found[~_lacking(found, places) | is_best_of_changes]


def _summary(places: Units, information_left: np.ndarray, signals: pd.DataFrame, found: pd.DataFrame) -> pd.DataFrame:
    values = places.values

    def joined(rows: pd.DataFrame, column: str) -> pd.Series:
        return rows.groupby("condition")[column].agg(", ".join).reindex(values.columns, fill_value="")

    columns = {
        "sequences": values.sum().astype(int) if places.measure == "label" else values.count(),
        "composition_share": (1 - information_left).clip(0, 1),
        "more_sites": joined(signals[signals.z > 0], "group"),
        "fewer_sites": joined(signals[signals.z < 0], "group"),
        "factors_up": joined(found[found.z > 0].groupby("condition").head(5), "gene"),
        "factors_down": joined(found[found.z < 0].groupby("condition").head(5), "gene"),
    }
    return pd.DataFrame(columns, index=values.columns).rename_axis("condition").reset_index()


def _weak_tests(summary: pd.DataFrame) -> list[str]:
    notices = []
    if len(constant := summary.condition[summary.composition_share.isna()]):
        notices.append(f"Nothing varies in {examples(constant)}, so there is no test.")
    if len(explained := summary.condition[summary.composition_share > 1 - LITTLE_LEFT]):
        notices.append(f"Base composition and length explain most of {examples(explained)}, so the test is weak there.")
    return notices
