"""The contrasts of a table, which stand side by side in columns or one below another in rows. None is ever pooled."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

import numpy as np

from sitesift.core.options import argument
from sitesift.core.wording import examples, listed, shortened
from sitesift.formats.headers import labelled
from sitesift.formats.table import Table, key

TO_LOG2 = {"log2_fold_change": 1.0, "ln_fold_change": np.log2(np.e), "log10_fold_change": np.log2(10), "fold_change": 1}
TESTS = ("significant", "padj", "p_value", "log_p")
_USUAL_CONTRASTS = 30  # a column with more values is taken for one of contrasts only if some id has as many rows


@dataclass(frozen=True)
class Change:
    """A column of fold changes, and the columns that test that same contrast."""

    label: str
    role: str
    column: int
    tests: dict[str, int]  # by role

    def log2(self, table: Table) -> np.ndarray:
        values, title = table.numbers(self.column), table.title(self.column)
        measured = values[np.isfinite(values) & (values != 0)]
        if self.role == "fold_change":
            if (measured < 0).any() and ((np.abs(measured) < 1).any() or "ratio" in key(title)):
                raise table.lacks(f"{title} has negative values, so it holds no plain ratios", "log2_fold_change")
            with np.errstate(divide="ignore"):  # some programs write a halving as -2
                return np.log2(np.abs(values)) * np.where(values < 0, -1, 1)
        is_known = "log" in key(title) or labelled(title, table.names)[0] == self.role or not table.named
        if not is_known and len(measured) > 1 and (measured > 0).all():
            raise table.lacks(f"{title} has no negative value, so it looks like plain ratios", "fold_change")
        with np.errstate(over="ignore"):  # Cuffdiff writes the largest number for an infinite change
            return values * TO_LOG2[self.role]


def changes(table: Table) -> list[Change]:
    """The table's columns of fold changes: those that the user named, or else one for each contrast."""
    given = {column for columns in table.named.values() for column in columns}
    parsed = {at: labelled(name, table.names) for at, name in enumerate(table.header) if at not in given}
    parsed |= {at: (role, "") for role, at in table.columns.items() if at not in given and role != "unused"}
    own_tests: dict[str, dict[str, int]] = defaultdict(dict)
    for at, (role, label) in parsed.items():
        if role in TESTS and role not in table.named and (label or table.columns.get(role) == at):
            own_tests[key(label)].setdefault(role, at)

    found: dict[str, Change] = {}
    for role in TO_LOG2:
        labels = {at: label for at, (one, label) in parsed.items() if one == role and role not in table.named}
        for at, label in labels.items():
            if at < len(table.header) and table.header.count(table.header[at]) > 1:
                raise table.lacks(f"several columns are named {table.title(at)}", role, "padj")
            is_sure = role != "fold_change" or not label or key(label) in own_tests  # unlike "signal to noise ratio"
            if is_sure and (label or table.columns.get(role) == at):
                found.setdefault(key(label), Change(label, role, at, own_tests.get(key(label), {})))
    # Beside a tested contrast, "logFC SE" is none; nor is it beside a plain logFC.
    usual = [one for one in found.values() if one.tests] or ([found[""]] if "" in found else list(found.values()))

    chosen = []
    for role in TO_LOG2:
        for at in table.named.get(role, ()):
            known, label = labelled(table.title(at), table.names)
            label = label if known else table.title(at)
            # The name of a natural log says what it is, even when it is given as the column of log2 values.
            scale = known if known in TO_LOG2 and role == "log2_fold_change" and known != "fold_change" else role
            chosen.append(Change(label, scale, at, own_tests.get(key(label), {})))
    every = chosen or usual
    is_alone = len({one.column for one in (*usual, *chosen)}) == 1 or any(one.tests for one in usual) and not chosen
    shared = own_tests.get("", {}) if is_alone or len(chosen) == 1 and list(found) in ([], [""]) else {}
    return [_with_named_tests(one, index, len(every), shared, table) for index, one in enumerate(every)]


def _with_named_tests(change: Change, index: int, count: int, shared: dict[str, int], table: Table) -> Change:
    named = {role: columns for role, columns in table.named.items() if role in TESTS and columns}
    if not named:
        return replace(change, tests=change.tests or shared)
    return replace(change, tests={role: at[index if len(at) == count else 0] for role, at in named.items()})


def row_groups(table: Table) -> dict[str, list[int]]:
    """The rows of each contrast or cluster that a column names. Without such a column, all rows under no name."""
    labels = table.optional("contrast")
    if table.has("against"):
        labels = [f"{one} vs {other}" for one, other in zip(labels, table.texts("against"), strict=True)]
    for at, name in enumerate(table.header):  # a second such column may split them, as cell types do a contrast
        if table.names.get(key(name)) == "contrast" and "contrast" not in table.named:
            finer = [f"{label} {cell}" for label, cell in zip(labels, table.texts(at), strict=True)]
            if len(set(finer)) > len(set(labels)):
                labels = finer
    groups: dict[str, list[int]] = defaultdict(list)
    for index, label in enumerate(labels):
        groups[label].append(index)
    return dict(groups) or {"": []}


def refuse_unnamed_contrasts(table: Table, ids: list) -> None:
    """Refuse a table in which many ids recur, but never with the same value of a column that has few values."""
    counts = Counter(ids)
    if "contrast" in table.named or len(ids) - len(counts) < max(2, len(ids) / 20):
        return
    most = min(max(_USUAL_CONTRASTS, *counts.values()), len(ids) // 3)
    for column in sorted(set(range(len(table.header))) - set(table.columns.values())):
        cells = table.texts(column)
        if (count := len(set(cells))) <= most and len(set(zip(ids, cells, strict=True))) == len(ids):
            problem = f"{table.title(column)} seems to name {count} contrasts: {examples(cells)}"
            raise table.lacks(f"{problem} (the entry contrast= says that there are none)", "contrast")


def choose(table: Table, names: list[str], wanted: str | None) -> str:
    """The one contrast to use."""
    if len(names) == 1 and not (wanted and names[0]):
        return names[0]
    for same in (lambda name: name == wanted, lambda name: key(name) == key(wanted or "")):
        if wanted and len(found := list(filter(same, names))) == 1:
            return found[0]
    held = f"{len(names)} contrasts or clusters" if len(names) > 1 else "one contrast"
    problem = f"it has no {shortened(wanted)!r}, but holds {held}" if wanted else f"it holds {held}"
    choices = shortened(listed(repr(name) for name in sorted(names)), 600)
    other = f" If they are none, give {argument('column')} the entry contrast=." if table.has("contrast") else ""
    raise table.error(f"{problem}: {choices}. Choose one with {argument('contrast')}.{other}")


def contrasts(table: Table, columns: list[Change]) -> dict[str, tuple[list[int], Change | None]]:
    """Each contrast's rows and its column of fold changes, if any."""
    each = {(one.label or table.title(one.column)) if len(columns) > 1 else "": one for one in columns}
    groups = row_groups(table).items()
    found: dict[str, Change | None] = {**each} or {"": None}
    return {f"{label} {group}".strip(): (rows, one) for label, one in found.items() for group, rows in groups}


def one_contrast(table: Table, columns: list[Change], wanted: str | None) -> tuple[Table, Change | None]:
    """The rows and the fold changes of the only contrast, or of the wanted one."""
    every = contrasts(table, columns)
    name = choose(table, list(every), wanted)
    rows, change = every[name]
    if len(every) == 1:
        return table, change
    notice = f"Used {shortened(name)!r}, one of the table's {len(every)} contrasts or clusters."
    return replace(table.take(rows), notices=(*table.notices, notice)), change


def adjusted_p(table: Table, change: Change) -> np.ndarray:
    """NaN for rows that were not tested, to which Cuffdiff gives the value 1."""
    values = table.numbers(change.tests["padj"], 0, 1) if "padj" in change.tests else np.full(len(table), np.nan)
    return np.where(np.char.upper(np.array(table.optional("status", "OK"), str)) == "OK", values, np.nan)
