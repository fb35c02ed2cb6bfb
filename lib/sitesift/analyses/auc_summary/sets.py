"""From AUC tables to the sets that can be compared. A set is one matrix in one dataset."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from sitesift.analyses.auc_summary.options import AucSummaryOptions
from sitesift.core.errors import InputError
from sitesift.core.options import argument
from sitesift.core.wording import counted, examples, listed
from sitesift.scan.models import MODEL_NAMES

MEASURES = [f"{kind}_{area}" for kind in ("union", "matched") for area in ("auc", "pauc_fp", "pauc_tp")]
SET = ["dataset", "motif_id", "table"]


@dataclass(frozen=True)
class Sets:
    areas: pd.DataFrame  # a row for each tau and set, and a column for each (measure, model)
    models: list[str]
    tau: int  # of the headline
    notices: tuple[str, ...]


def comparable_sets(tables: Sequence[pd.DataFrame], options: AucSummaryOptions) -> Sets:
    """Whatever is left out, of all tests or of the headline, is named in a notice."""
    rows = pd.concat([table.assign(table=number) for number, table in enumerate(tables)], ignore_index=True)
    source = examples(rows.source) if "source" in rows else ""

    is_wanted = rows.matrix == options.matrix
    if not is_wanted.any():
        raise InputError(f"there are no AUCs of {options.matrix} matrices.", source)
    has_wanted = is_wanted.groupby([rows.table, rows.dataset]).transform("any")
    left_out = {f"without a {options.matrix} matrix": rows[~has_wanted]}
    rows = rows[is_wanted]

    is_small = rows.n_regions < options.min_regions
    too_few = f"with fewer than {options.min_regions} regions"
    if is_small.all():
        problem = f"there is nothing but {counted(len(rows.drop_duplicates(SET)), 'set')} {too_few}."
        raise InputError(f"{problem} Lower {argument('min_regions')} to use them.", source)
    left_out[too_few] = rows[is_small]
    rows = rows[~is_small]

    is_repeated = rows.duplicated([*SET, "tau", "model", *MEASURES])
    areas = _by_model(rows[~is_repeated])
    models = _models(areas, options, source)
    areas = areas[[(measure, model) for measure in MEASURES for model in models]]
    is_incomplete = areas.isna().any(axis=1)
    if is_incomplete.all():
        raise InputError(f"no set has all of the models {listed(models)}.", source)
    left_out["without all of the models"] = areas.index[is_incomplete].to_frame(index=False)
    areas = areas[~is_incomplete]

    complete = areas.index.to_frame(index=False)
    is_copy = pd.DataFrame(areas.to_numpy(), areas.index.droplevel("table")).reset_index().duplicated().to_numpy()
    left_out["given twice"] = pd.concat([rows[is_repeated][SET], complete[is_copy][SET]])
    areas = areas[~is_copy]

    notices = [f"Left out {_named(own, reason)}." for reason, own in left_out.items() if len(own)]
    if not options.model and (others := [model for model in rows.model.unique() if model not in models]):
        notices.append(f"Left out the models that most sets lack: {listed(others)}.")
    used = areas.index.to_frame(index=False)
    tau = _headline_tau(used, options.tau)
    if tau != options.tau:
        notices.append(f"Most sets lack tau {options.tau}, so the headline is at tau {tau}.")
    has_tau = (complete.tau == tau).groupby([complete[column] for column in SET]).transform("any")
    if not has_tau.all():
        lacking = _named(complete[~has_tau], f"without tau {tau}")
        notices.append(f"The headline leaves out {lacking}. The tables count every set at each tau that it has.")
    headline = used[used.tau == tau]
    if shared := (headline.duplicated("dataset", keep=False) | headline.duplicated("motif_id", keep=False)).sum():
        notices.append(
            f"{shared} of {len(headline)} sets share a matrix or a dataset's name with another. Such sets are not "
            "independent, so the p-values are somewhat too small."
        )
    return Sets(areas, models, tau, tuple(notices))


def _named(rows: pd.DataFrame, reason: str) -> str:
    sets = rows.drop_duplicates(SET)
    return f"{counted(len(sets), 'set')} {reason}: {examples(sorted(sets.dataset, key=str))}"


def _by_model(rows: pd.DataFrame) -> pd.DataFrame:
    if len(clashes := rows[rows.duplicated([*SET, "tau", "model"])]):
        clash = clashes.iloc[0]
        problem = f"{clash.dataset} has two different rows for {clash.motif_id}, {clash.model} and tau {clash.tau}."
        raise InputError(f"{problem} Give each dataset its own name.", clash.get("source", ""), clash.get("line"))
    return rows.pivot(index=["tau", *SET], columns="model", values=MEASURES)


def _models(areas: pd.DataFrame, options: AucSummaryOptions, source: str) -> list[str]:
    shares = areas[MEASURES[0]].notna().mean()
    order = [*MODEL_NAMES, *shares.index]
    models: list[str] = list(options.model) or sorted(shares.index[shares >= 0.5], key=order.index)
    if len(models) < 2 or not set(models) <= set(shares.index):
        raise InputError(f"a comparison needs two or more models, and the tables have {listed(shares.index)}.", source)
    return models


def _headline_tau(used: pd.DataFrame, wanted: int) -> int:
    """The nearest to the wanted one among those that are over half as common as the commonest."""
    counts = used.tau.value_counts()
    return int(min(counts.index[2 * counts > counts.max()], key=lambda tau: (abs(tau - wanted), tau)))
