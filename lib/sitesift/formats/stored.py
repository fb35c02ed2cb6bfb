"""The tables that users keep and bring back: profiles and AUC tables. Every released version must stay readable."""

from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd

from sitesift.core.errors import InputError
from sitesift.core.motif import Motif, MotifLibrary
from sitesift.core.options import argument
from sitesift.core.profile import Profile, ProfileEntry
from sitesift.core.version import AUC_TABLE_FORMAT, PROFILE_FORMAT
from sitesift.formats.columns import read_table
from sitesift.formats.files import PathLike
from sitesift.formats.layouts import Kind
from sitesift.formats.motifs import matrix_from_cell
from sitesift.formats.table import TRUTH, Table, key

_MODELS: dict[str, Literal["log_odds", "match"]] = {"logodds": "log_odds", "match": "match"}
_PROFILE_COLUMNS = ("format", "motif_id", "name", "model", "cutoff", "core_cutoff", "each_strand", "matrix")
_AREAS = [f"{kind}_{area}" for kind in ("union", "matched") for area in ("auc", "pauc_fp", "pauc_tp")]
_AUC_COLUMNS = ("format", "dataset", "motif_id", "name", "matrix", "model", "tau", "n_regions", *_AREAS)
_PROFILE = Kind("profile", "motif_id cutoff", {name: name for name in _PROFILE_COLUMNS}, ours=True)
_AUCS = Kind("AUC table", "model tau", {name: name for name in _AUC_COLUMNS}, ours=True)


def _read(path: PathLike, kind: Kind, *needed: str) -> Table:
    table = read_table(path, kind)
    if missing := [name for name in needed if not table.has(name)]:
        raise table.error(f"there is no column named {missing[0]!r}, so this is no {kind.name} of sitesift.")
    return table


def _refuse_newer(table: Table, newest: int) -> None:
    if table.has("format") and (newer := np.flatnonzero(table.numbers("format") > newest)).size:
        raise table.error("this table was written by a newer version of sitesift. Please upgrade.", int(newer[0]))


def _complete(table: Table, name: str, low: float = -np.inf, high: float = np.inf) -> np.ndarray:
    values = table.numbers(name, low, high)
    if (missing := np.flatnonzero(~np.isfinite(values))).size:
        raise table.error(f"{name} is missing. Is the file cut short?", int(missing[0]))
    return values


def read_profile(path: PathLike, library: MotifLibrary | None = None) -> Profile:
    """Site enrichment's profile.tsv. One written by hand may leave out the matrices, which `library` then gives."""
    table = _read(path, _PROFILE, "motif_id", "cutoff", "model")
    ids, cutoffs = table.texts("motif_id"), _complete(table, "cutoff")
    _refuse_newer(table, PROFILE_FORMAT)
    cores = _complete(table, "core_cutoff", 0, 1) if table.has("core_cutoff") else np.zeros(len(table))
    models, names = table.texts("model"), table.optional("name")
    strands, matrices = table.optional("each_strand"), table.optional("matrix")
    known = {motif.id: motif for motif in library or ()}
    entries: dict[str, ProfileEntry] = {}
    for index, id in enumerate(ids):
        if key(models[index]) not in _MODELS:
            raise table.error(f"the model must be log_odds or match, not {models[index]!r}.", index)
        if id in entries:
            raise table.error(f"motif {id} is listed twice.", index)
        if not matrices[index] and id not in known:
            problem = f"motif {id} has no matrix here and is not in the library. Give {argument('motifs')}."
            raise table.error(problem, index)
        try:
            motif = _stored_motif(id, names[index], matrices[index]) if matrices[index] else known[id]
        except (ValueError, InputError):
            raise table.error(f"the matrix of motif {id} is damaged or cut short.", index) from None
        model, each_strand = _MODELS[key(models[index])], TRUTH.get(strands[index].lower(), False)
        entries[id] = ProfileEntry(motif, model, float(cutoffs[index]), float(cores[index]), each_strand)
    return Profile(tuple(entries.values()), table.source)


def _stored_motif(id: str, name: str, cell: str) -> Motif:
    frequencies = matrix_from_cell(cell.replace(",", "."))
    if not np.allclose(frequencies.sum(axis=1), 1, atol=1e-9, rtol=0):
        raise ValueError("not frequencies")
    return replace(Motif.from_counts(id, frequencies, name), frequencies=frequencies)  # as stored, to the last digit


def read_aucs(path: PathLike) -> pd.DataFrame:
    """An aucs.tsv of ROC curves for best sites union, with each row's `source` file and `line`."""
    table = _read(path, _AUCS, "dataset", "motif_id", "model", "tau", "n_regions", *_AREAS)
    columns: dict[str, object] = {name: table.texts(name) for name in ("dataset", "motif_id", "model")}
    _refuse_newer(table, AUC_TABLE_FORMAT)
    if not len(table):
        raise table.error("this AUC table has no rows.")
    columns |= {"tau": _complete(table, "tau", 1, 100).astype(int), "n_regions": _complete(table, "n_regions", 0, 1e12)}
    columns |= {area: _complete(table, area, 0, 1) for area in _AREAS}
    columns |= {
        "name": table.optional("name"),
        "matrix": [cell.lower() for cell in table.optional("matrix", default="given")],
    }
    aucs = pd.DataFrame(columns | {"source": table.source, "line": [line for line, _ in table.rows]})
    return aucs.assign(model=aucs.model.str.lower())
