"""Phosphoproteomics tables: per protein or per site, as labels or fold changes, in one or two compartments."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from sitesift.core.network import Phospho
from sitesift.core.wording import counted, examples, listed, shortened
from sitesift.formats.columns import Columns, read_table
from sitesift.formats.comparisons import TESTS, Change, changes, one_contrast, refuse_unnamed_contrasts
from sitesift.formats.files import PathLike
from sitesift.formats.headers import labelled
from sitesift.formats.layouts import PHOSPHO
from sitesift.formats.table import MISSING, Table, key, number

LABELS = {"p": 0.0, "detected": 0.0, "unchanged": 0.0} | dict.fromkeys(("pup", "up"), np.inf)
LABELS |= dict.fromkeys(("pdn", "pdown", "dn", "down"), -np.inf)
WHOLE_CELL = "cell"
_SIGNIFICANT = re.compile(
    r"\+|\*+|[x1ty]|yes|true|sig(nif(icant)?)?\.?|(sig\w*\W*)?((up|down)([ _-]?regulated)?|(in|de)creased)"
)
_SAYS_NOT_SIGNIFICANT = re.compile(r"n\.?s\.?|(no[tn][ _-]?|in)sig.*|unchanged|stable")
_NOT_SIGNIFICANT = re.compile(rf"0|no?|f(alse)?|{_SAYS_NOT_SIGNIFICANT.pattern}")
_PROTEIN_AND_SITE = re.compile(r"([^\s_;]+?)[\s_;:(-]+(p?(?:[STY]|Ser|Thr|Tyr)\d+.*)")
_COMPARTMENTS = {"cytoplasm": "cyto?|cyto(plasm|sol)(ic)?", "nucleus": "nucl?|nucle(us|ar|i|oplasm)"}
_RESIDUES = {"ser": "S", "thr": "T", "tyr": "Y", "his": "H", "lys": "K"}
_SITE = re.compile(r"(?i)(?:^|[\W_])p?(ser|thr|tyr|his|lys|[STYHK])[ -]?(\d{1,5})(?!\d)")


def read_phospho(path: PathLike, *, columns: Columns | None = None, contrast: str | None = None) -> Phospho:
    """One contrast, in one compartment or two. A notice says which columns were used."""
    table = read_table(path, PHOSPHO, columns)
    if not table.has("protein") and table.header:  # R's row names, or the sites, may be such as AKT1_S473
        at = table.columns.get("site", 0)
        if _are_sites(table.texts(at)):
            table = replace(table, columns={**table.columns, "protein": at})
    used = [table.column("protein")]
    found = changes(table) or _columns_of_labels(table)
    is_pair = len(found) == 2 and {_compartment(table.title(one.column)) for one in found} == {"cytoplasm", "nucleus"}
    if is_pair or len(found) == 2 and all(one.role in table.named for one in found):
        table, _ = one_contrast(table, [], contrast)
        found = [replace(one, tests=one.tests or _shared_tests(table)) for one in found]
        places = [_compartment(table.title(one.column)) if is_pair else table.title(one.column) for one in found]
    else:
        table, change = one_contrast(table, found, contrast)
        found = [change] if change else []
        places = [_compartment(table.title(one.column)) for one in found]
    sites = _sites(table)
    refuse_unnamed_contrasts(table, list(sites.itertuples(index=False, name=None)))

    parts = []
    for change, place in zip(found, places, strict=True):
        rows = sites.assign(compartment=place, change=_changes(table, change), **_significance(table, change))
        if len(found) == 1 and table.has("compartment"):
            rows["compartment"] = [_compartment(cell, cell or WHOLE_CELL) for cell in table.texts("compartment")]
            used.append(table.column("compartment"))
        parts.append(rows.dropna(subset="change"))
        used += [change.column, *change.tests.values()]
    return _phospho(pd.concat(parts), table, list(dict.fromkeys(used)))


@cache
def site_of(residue: str, position: str = "") -> tuple[str, int]:
    """A site's amino acid and position, from one cell or two; "" and 0 where they are not given.

    >>> site_of("Ser15"), site_of("TP53_pS15"), site_of("T", "308;310"), site_of("", "7"), site_of("")
    (('S', 15), ('S', 15), ('T', 308), ('', 7), ('', 0))
    """
    if match := _SITE.search(residue) or _SITE.search(residue + position):
        return _RESIDUES.get(match[1].lower(), match[1].upper()), int(match[2])
    digits = re.match(r"\d{1,5}(?!\d)", position)
    return "", int(digits[0]) if digits else 0


def _sites(table: Table) -> pd.DataFrame:
    proteins, named = table.texts("protein"), table.optional("residue" if table.has("residue") else "site")
    if _are_sites(proteins):
        matches = [_PROTEIN_AND_SITE.fullmatch(cell) for cell in proteins]
        proteins = [match[1] if match else cell for match, cell in zip(matches, proteins, strict=True)]
        named = [match[2] if match else cell for match, cell in zip(matches, named, strict=True)]
    sites = pd.DataFrame(map(site_of, named, table.optional("position")), columns=["residue", "position"])
    return sites.assign(gene=proteins)


def _are_sites(cells: list[str]) -> bool:
    """Whether most are a protein with its site. A few genes, such as H2-T23, only look so."""
    return 2 * sum(bool(_PROTEIN_AND_SITE.fullmatch(cell)) for cell in cells) > len(cells)


def _phospho(rows: pd.DataFrame, table: Table, used: list[int]) -> Phospho:
    notices = [*table.notices, f"Phosphoproteomics: used the columns {listed(map(table.title, used))}."]
    if unnamed := int((rows.gene == "").sum()):
        notices.append(f"Left out {counted(unnamed, 'phosphoproteomics row')} without a gene symbol.")
    if blank := len(table) - rows.index.nunique():
        notices.append(f"Left out {counted(blank, 'phosphoproteomics row')} without a value.")
    rows = rows.assign(gene=[re.split(r"\s*[;,]\s*", cell) for cell in rows.gene]).explode("gene", ignore_index=True)
    rows = rows[rows.gene != ""]
    if rows.empty:
        raise table.error("no row has both a gene symbol and a value.")
    if rows.compartment.nunique() > 2:
        raise table.error(f"there are {rows.compartment.nunique()} compartments, and at most two can be shown.")
    return Phospho(rows, table.source, tuple(notices))


def _compartment(name: str, otherwise: str = WHOLE_CELL) -> str:
    """The compartment that is a whole word of the name.

    >>> [_compartment(name) for name in ("log2FC_nuc", "logFCCyto", "CYTOSOL", "log2FC Cytarabine")]
    ['nucleus', 'cytoplasm', 'cytoplasm', 'cell']
    """
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
    found = (one for word in words for one, usual in _COMPARTMENTS.items() if re.fullmatch(usual, word))
    return next(found, otherwise)


def _shared_tests(table: Table) -> dict[str, int]:
    return {role: table.columns[role] for role in TESTS if table.has(role)}


def _columns_of_labels(table: Table) -> list[Change]:
    """In a table without fold changes: the columns that hold only labels, or are named after a compartment."""
    found = []
    for column in sorted(set(range(len(table.header))) - {table.column("protein")}):
        cells = {key(cell) for cell in table.texts(column) if cell.lower() not in MISSING}
        is_place = re.fullmatch("|".join(_COMPARTMENTS.values()), key(table.title(column)))
        if is_place or cells and cells <= LABELS.keys():
            found.append(Change(table.title(column), "log2_fold_change", column, _shared_tests(table)))
    if not found:
        raise table.lacks("there is no column of fold changes or of the labels p, p-up and p-dn", "log2_fold_change")
    return found


def _has_labels(table: Table, change: Change) -> bool:
    return any(key(cell) in LABELS for cell in table.texts(change.column))


def _changes(table: Table, change: Change) -> np.ndarray:
    if not _has_labels(table, change):
        return change.log2(table)
    cells = table.texts(change.column)
    for index, cell in enumerate(cells):
        if key(cell) not in LABELS and cell.lower() not in MISSING:
            raise table.error(f"{shortened(cell)!r} is none of the labels p, p-up and p-dn.", index)
    return np.array([LABELS.get(key(cell), np.nan) for cell in cells])


def _possible_tests(table: Table, change: Change) -> list[str]:
    """The columns that test some contrast, or that call some rows not significant."""
    found = []
    has_numbers = not _has_labels(table, change)
    for at, name in enumerate(table.header):
        is_free = has_numbers and at not in table.columns.values()
        has_marks = is_free and any(_SAYS_NOT_SIGNIFICANT.fullmatch(cell.lower()) for cell in set(table.texts(at)))
        if has_marks or labelled(name, table.names)[0] in TESTS:
            found.append(name)
    return found


def _significance(table: Table, change: Change) -> dict[str, np.ndarray | float]:
    """Which rows are significant, by a mark or else a p-value below 0.05, and the evidence that ranks them."""
    tests = dict(change.tests)
    if not tests and not table.named.keys() & set(TESTS) and (others := _possible_tests(table, change)):
        problem = f"it is not known whether {examples(others)} is the test of {table.title(change.column)}"
        raise table.lacks(problem, "significant")
    marks = [cell.lower() for cell in table.texts(tests["significant"])] if "significant" in tests else []
    if any(number(mark) not in (None, 0, 1) and mark not in MISSING for mark in marks):  # these are p-values
        column, marks = tests.pop("significant"), []
        tests = {"log_p" if "log" in key(table.title(column)) else "padj": column}
    role = next((role for role in TESTS[1:] if role in tests), None)
    p_values = np.zeros(len(table))
    if role:
        p_values = 10 ** -np.abs(table.numbers(tests[role])) if role == "log_p" else table.numbers(tests[role], 0, 1)
    significant = np.array([bool(_SIGNIFICANT.fullmatch(mark)) for mark in marks], bool)
    unknown = {mark for mark in marks if not (_SIGNIFICANT.fullmatch(mark) or _NOT_SIGNIFICANT.fullmatch(mark))}
    if not marks or role and unknown - MISSING:
        significant = p_values < 0.05
    elif unknown - MISSING and not significant.any():
        marked = f"{table.title(tests['significant'])} holds {examples(sorted(unknown - MISSING))}"
        raise table.error(f"{marked}, and no known mark of significance such as + or yes.")
    return {"significant": significant, "evidence": np.nan_to_num(-p_values, nan=-1)}
