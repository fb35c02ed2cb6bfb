"""The report of Factor activity."""

import math
from pathlib import PurePath

import numpy as np
import pandas as pd

from sitesift.analyses.activity.analysis import ActivityResult
from sitesift.analyses.activity.heatmap import ROW, HeatMap
from sitesift.core.wording import counted, probability
from sitesift.report.blocks import Block, Caption, Cell, Column, Heading, Listing, Methods, Plot, Table, Title
from sitesift.report.style import TEXT_WIDTH
from sitesift.report.text import wrapped

MOST_CONDITIONS = 40  # in the heat map and the tables
FEWEST_ROWS, MOST_ROWS = 5, 26  # of the heat map
ROOM = 6.0  # inches of the first page for the heat map's rows, the answer and the notices
TABLE_ROWS = 40
LISTED_ROWS = 20_000
SIGNS = {  # what a positive and a negative z mean
    "label": ("more sites in the set than in the rest", "fewer"),
    "strength": ("more sites in the stronger peaks", "more in the weaker"),
    "change": ("more sites in what goes up", "more in what goes down"),
    "level": ("more sites in what is higher in this sample than in the others", "more in what is lower"),
    "value": ("more sites where the values are high", "more where they are low"),
}
TESTED_AGAINST = {
    "label": "membership of each set, with the rest as the control",
    "strength": "the rank of the strength",
    "change": "each contrast's log2 fold change, with the extremes clipped",
    "level": "each sample's log level less the mean of all samples, with the extremes clipped",
    "value": "each condition's values, with the extremes clipped",
}


def blocks(result: ActivityResult) -> list[Block]:
    conditions = _shown_conditions(result)
    heat_map = _heat_map(result, conditions)
    positive, negative = SIGNS[result.measure]
    rows = "Each row is the best motif of a group of look-alikes"
    if result.signals.empty:
        rows = "No motif is significant; these came closest"
    chosen = ""
    if len(conditions) < len(result.conditions):
        chosen = f" Shown are the {len(conditions)} most marked of {len(result.conditions):,} conditions."
    motif_columns = {"condition": "Condition", "name": "Motif", "motif_id": "Id", "group": "Group"}
    motif_columns |= {"independent": "Independent", "effect": "Effect", "z": "z", "q_value": "q-value"}
    factor_columns = {"condition": "Condition", "gene": "Factor", "score": "Score", "z": "z", "q_value": "q-value"}
    factor_columns |= {"motif_z": "Motif z", **({"targets_z": "Targets z"} if result.regulons else {})}
    return [
        Title("Factor activity"),
        Plot("heat-map", heat_map.draw, height=heat_map.height, left=0, below=0),
        Caption(
            f"Red: {positive}. Blue: {negative}. {rows}. An independent signal is significant, and not explained by a "
            f"stronger one.{chosen}"
        ),
        *_signals(result, conditions),
        *_factors(result, conditions),
        _listing("motifs", result.motifs, motif_columns, result),
        _listing("factors", result.factors, factor_columns, result),
        _methods(result),
    ]


def _shown_conditions(result: ActivityResult) -> list[str]:
    strongest = result.motifs.z.abs().groupby(result.motifs.condition, sort=False).max().fillna(0)
    return strongest.index[strongest.rank(ascending=False, method="first") <= MOST_CONDITIONS].tolist()


def _heat_map(result: ActivityResult, conditions: list[str]) -> HeatMap:
    """Every condition's first signal gets a row before any condition's second."""
    signals = result.signals[result.signals.condition.isin(conditions)]
    turn = signals.groupby([signals.condition, signals.z > 0]).cumcount()
    if result.measure == "label":  # what a set lacks is mostly what marks another
        turn += len(signals) * (signals.z < 0)
    candidates = signals.assign(turn=turn, size=-signals.z.abs()).sort_values(["turn", "size"], kind="stable")
    most = int(np.clip((ROOM - _text_height(result)) / ROW + 5, FEWEST_ROWS, MOST_ROWS))
    if candidates.empty:
        candidates, most = result.motifs.sort_values("p_value", kind="stable"), FEWEST_ROWS
    rows = candidates.drop_duplicates("group").head(most)

    cells = result.motifs[result.motifs.motif_id.isin(rows.motif_id)]
    z, marked = (
        cells.pivot(index="motif_id", columns="condition", values=column).loc[rows.motif_id, conditions].to_numpy()
        for column in ("z", "independent")
    )
    by_id = {motif.id: motif for motif in result.library}
    return HeatMap(np.nan_to_num(z), marked, [by_id[id] for id in rows.motif_id], rows.group.tolist(), conditions)


def _text_height(result: ActivityResult) -> float:
    """Of what stands above the heat map, roughly."""
    notices = sum(len(wrapped(notice, TEXT_WIDTH - 0.14, 7.5, False)) * 0.14 + 0.05 for notice in result.notices)
    return 0.2 * len(wrapped(result.answer, TEXT_WIDTH, 10.5, False)) + notices + 1


def _signals(result: ActivityResult, conditions: list[str]) -> list[Block]:
    if result.signals.empty:
        return []
    by_id = {motif.id: motif for motif in result.library}
    each = max(TABLE_ROWS // len(conditions), 1)
    rows: list[list[Cell]] = []
    for condition in conditions:
        own = result.signals[result.signals.condition == condition]
        if result.measure == "label":
            own = own.sort_values("z", key=lambda z: z < 0, kind="stable")
        if own.empty:
            rows.append([condition, "none", "", "", "", ""])
        for place, row in enumerate(own.head(each).itertuples()):
            first = f"{condition}\n{counted(len(own), 'signal')}" if place == 0 else ""
            motif = f"{row.name}\n{row.motif_id}"
            rows.append([first, row.group, motif, by_id[row.motif_id], f"{row.z:+.1f}", probability(row.q_value)])
    columns = [Column("Condition", 1.4), Column("Group", 1.4), Column("Best motif", 1.1), Column("Logo")]
    return [
        Heading("What marks each condition"),
        Table([*columns, Column("z", 0.5, True), Column("q-value", 0.7, True)], rows),
        Caption("Look-alike motifs bind the same sites, so sequence alone cannot tell which of their factors acts."),
    ]


def _factors(result: ActivityResult, conditions: list[str]) -> list[Block]:
    """Only where there is evidence that can tell a family's members apart."""
    factors = result.factors
    found = factors[(factors.q_value <= result.options.max_q) & factors.expressed & factors.condition.isin(conditions)]
    if found.empty or not (result.regulons or factors.expression_z.notna().any()):
        return []
    shown = found.groupby("condition").head(min(math.ceil(TABLE_ROWS / len(conditions)), 15))
    rows = [
        [
            *(row.condition, row.gene, "up" if row.z > 0 else "down", probability(row.q_value), _z(row.motif_z)),
            *(f"{_z(row.targets_z)} ({row.known_targets})" if row.known_targets else "", _z(row.expression_z)),
        ]
        for row in shown.itertuples()
    ]
    columns = [Column("Condition"), Column("Factor", 0.9), Column("Activity", 0.6), Column("q-value", 0.7, True)]
    columns += [Column("Motif z", 0.7, True), Column("Targets z (number)", 1.2, True), Column("Own change z", 1, True)]
    return [
        Heading("The likely factors"),
        Table(columns, rows),
        Caption("A motif names a family. Known targets and a factor's own change tell which member acts."),
    ]


def _z(value: float) -> str:
    return "" if math.isnan(value) else f"{value:z.1f}"


def _listing(what: str, table: pd.DataFrame, columns: dict[str, str], result: ActivityResult) -> Listing:
    """All rows, or each condition's first where a browser could not hold them all."""
    title = f"All {what}"
    if len(table) > LISTED_ROWS:
        each = LISTED_ROWS // len(result.conditions)
        title, table = f"Each condition's first {each:,} {what}", table.groupby("condition").head(each)
    return Listing(title, table, columns, file=f"{what}.tsv", motifs=result.library if what == "motifs" else ())


def _methods(result: ActivityResult) -> Methods:
    options = result.options
    once = "Overlapping sequences" if options.keep_repeats else "Overlapping and near-identical sequences"
    factors = ""
    if result.regulons:
        factors = (
            f" Factors were ranked by their best motif and their known targets in {PurePath(result.regulons).name}, "
            "which were tested in the same way, allowing also for each gene's number of known regulators."
        )
    unused = ["seed", *(["width", "whole_peaks"] if result.noun == "promoter" else [])]
    unused += [] if "transcription start" in result.window else ["upstream", "downstream"]
    unused += ["values"] if options.values == "auto" else []
    return Methods(
        f"{counted(result.tested, result.noun)} were scanned once. {once} were counted once. Each sequence's affinity "
        "for a motif, from the log-odds scores of all its sites on both strands, was tested against "
        f"{TESTED_AGAINST[result.measure]}. The test is a regression that allows for base composition and length, with "
        "a two-sided saddlepoint tail and Benjamini-Hochberg q-values within each condition. A group of look-alike "
        "motifs is an independent signal if it stays significant, and keeps half its effect, with the affinities of "
        f"the stronger signals as covariates.{factors}",
        library=result.library,
        window=result.window,
        unused=unused,
    )
