"""The report of Factor activity."""

import math
from pathlib import PurePath

import numpy as np
import pandas as pd

from sitesift.analyses.activity.analysis import ActivityResult
from sitesift.analyses.activity.answer import most_marked
from sitesift.analyses.activity.factors import significant_factors
from sitesift.analyses.activity.heatmap import ROW, HeatMap
from sitesift.analyses.activity.wording import WORDINGS, end_of, shown_names
from sitesift.core.wording import counted, probability
from sitesift.report.blocks import Block, Caption, Cell, Column, Heading, Listing, Methods, Plot, Table, Title
from sitesift.report.style import TEXT_WIDTH
from sitesift.report.text import wrapped

MOST_CONDITIONS = 40  # in the heat map and the tables
FEWEST_ROWS, MOST_ROWS = 5, 26  # of the heat map
ROOM = 6.0  # inches of the first page for the heat map's rows, the answer and the notices
TABLE_ROWS = 40
MOST_FACTORS = 15  # of one condition
LISTED_ROWS = 20_000


def blocks(result: ActivityResult) -> list[Block]:
    conditions = shown_names(most_marked(result.motifs, result.conditions.condition.tolist(), MOST_CONDITIONS))
    heat_map = _heat_map(result, conditions)
    wording = WORDINGS[result.measure]
    colours = f"Red: more sites in {wording.positive.place} than in {wording.negative.place}. Blue: fewer."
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
            f"{colours} {rows}. An independent signal is significant, and not explained by a stronger one.{chosen}"
        ),
        *_signals(result, conditions),
        *_factors(result, conditions),
        _listing("motifs", result.motifs, motif_columns, result),
        _listing("factors", result.factors, factor_columns, result),
        _methods(result),
    ]


def _heat_map(result: ActivityResult, conditions: dict[str, str]) -> HeatMap:
    """Every condition's first signal gets a row before any condition's second. `conditions` gives their shown names."""
    signals = result.signals[result.signals.condition.isin(conditions)]
    turn = signals.groupby([signals.condition, signals.z > 0]).cumcount()
    turn += len(signals) * signals.lacking  # what one lacks is mostly what marks another
    candidates = signals.assign(turn=turn, size=-signals.z.abs()).sort_values(["turn", "size"], kind="stable")
    most = int(np.clip((ROOM - _text_height(result)) / ROW + 5, FEWEST_ROWS, MOST_ROWS))
    if candidates.empty:
        candidates, most = result.motifs.sort_values("p_value", kind="stable"), FEWEST_ROWS
    rows = candidates.drop_duplicates("group").head(most)

    cells = result.motifs[result.motifs.motif_id.isin(rows.motif_id)]
    cells = cells.pivot(index="motif_id", columns="condition", values=["z", "independent"]).loc[rows.motif_id]
    by_id = {motif.id: motif for motif in result.library}
    return HeatMap(
        z=np.nan_to_num(cells.z[list(conditions)].to_numpy(float)),
        marked=cells.independent[list(conditions)].to_numpy(bool),
        motifs=[by_id[id] for id in rows.motif_id],
        names=rows.group.tolist(),
        conditions=list(conditions.values()),
    )


def _text_height(result: ActivityResult) -> float:
    """Of what stands above the heat map, roughly."""
    notices = sum(len(wrapped(notice, TEXT_WIDTH - 0.14, 7.5, False)) * 0.14 + 0.05 for notice in result.notices)
    return 0.2 * len(wrapped(result.answer, TEXT_WIDTH, 10.5, False)) + notices + 1


def _signals(result: ActivityResult, conditions: dict[str, str]) -> list[Block]:
    if result.signals.empty:
        return []
    by_id = {motif.id: motif for motif in result.library}
    each = max(TABLE_ROWS // len(conditions), 1)
    rows: list[list[Cell]] = []
    for condition, name in conditions.items():
        own = result.signals[result.signals.condition == condition].sort_values("lacking", kind="stable")
        if own.empty:
            rows.append([name, "none", "", "", "", "", ""])
        for place, row in enumerate(own.head(each).itertuples()):
            first = f"{name}\n{counted(len(own), 'signal')}" if place == 0 else ""
            motif = [row.group, f"{row.name}\n{row.motif_id}", by_id[row.motif_id]]
            end = end_of(result.measure, row.z, row.lacking)
            rows.append([first, *motif, end.place, f"{row.z:+.1f}", probability(row.q_value)])
    columns = [Column("Condition", 1.2), Column("Group", 1.2), Column("Best motif", 0.9), Column("Logo")]
    columns += [Column("More sites in", 1.0, True), Column("z", 0.45, True), Column("q-value", 0.65, True)]
    return [
        Heading("What marks each condition" if len(conditions) > 1 else "Independent signals"),
        _table(columns, rows, conditions),
        Caption("Look-alike motifs bind the same sites, so sequence alone cannot tell which of their factors acts."),
    ]


def _factors(result: ActivityResult, conditions: dict[str, str]) -> list[Block]:
    """Only where there is evidence that can tell a family's members apart."""
    found = significant_factors(result.factors, result.options.max_q)
    found = found[found.condition.isin(conditions)]
    has_own_change = result.factors.expression_z.notna().any()
    if found.empty or not (result.regulons or has_own_change):
        return []
    shown = found.groupby("condition").head(min(math.ceil(TABLE_ROWS / len(conditions)), MOST_FACTORS))
    cells = {
        Column("Condition"): shown.condition.map(conditions),
        Column("Factor"): shown.gene,
        Column("Activity", 0.6): np.where(shown.z > 0, "up", "down"),
        Column("q-value", 0.7, True): shown.q_value.map(probability),
        Column("Motif z", 0.7, True): shown.motif_z.map(_z),
    }
    if result.regulons:
        targets = [
            f"{_z(row.targets_z)} ({row.known_targets})" if row.known_targets else "" for row in shown.itertuples()
        ]
        cells[Column("Targets z (number)", 1.2, True)] = targets
    if has_own_change:
        cells[Column("Own change z", 1, True)] = shown.expression_z.map(_z)
    return [
        Heading("The likely factors"),
        _table(list(cells), [list(row) for row in zip(*cells.values(), strict=True)], conditions),
        Caption("A motif names a family. Known targets and a factor's own change tell which member acts."),
    ]


def _table(columns: list[Column], rows: list[list[Cell]], conditions: dict[str, str]) -> Table:
    """The first column names the condition, which one condition alone does not need."""
    first = 0 if len(conditions) > 1 else 1
    return Table(columns[first:], [row[first:] for row in rows])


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
        f"{WORDINGS[result.measure].tested_against}. The test is a regression that allows for base composition and "
        "length, with a two-sided saddlepoint tail and Benjamini-Hochberg q-values within each condition. A group of "
        "look-alike motifs is an independent signal if it stays significant, and keeps half its effect, with the "
        f"affinities of the stronger signals as covariates.{factors}",
        library=result.library,
        window=result.window,
        unused=unused,
    )
