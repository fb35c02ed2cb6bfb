"""Networks: SIF, the tables of SIGNOR, OmniPath and others, or any table with source and target columns."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import takewhile

import numpy as np
import pandas as pd

from sitesift.core import limits
from sitesift.core.network import Network
from sitesift.core.wording import counted, examples, shortened
from sitesift.formats.columns import Columns, read_table
from sitesift.formats.files import PathLike
from sitesift.formats.layouts import NETWORK
from sitesift.formats.phospho import site_of
from sitesift.formats.table import MISSING, TRUTH, Table, key, number, usual_width

_NO_SIGNALLERS = {"chemical", "drug", "antibody", "phenotype", "stimulus"}
_TRANSCRIPTIONAL = re.compile(r"transcription|expression|by repression|^(pd|gerel)$")  # Cytoscape's, KEGG's
_UNDIRECTED = {"interactswith", "incomplexwith", "neighborof", "reactswith", "pp", "ppi", "undirected"}
_UNDIRECTED |= {"association", "physicalassociation", "bindingassociation"}  # the terms of PSI-MI and KEGG
_ARROW = re.compile(r"([<|]?)-+([>|]?)")
_NUMERAL = re.compile(r"\W*\d[\d.,]*\W*")  # also (1) and 1-, as spreadsheets may write -1
_HEADS = {"<": 1, ">": 1, "|": -1}
_NODES_HEADER = ("PARTICIPANT", "PARTICIPANT_TYPE")  # Pathway Commons appends a table of nodes to that of the edges
ROW_COLUMNS = ["source", "target", "sign", "transcriptional", "mechanism", "residue", "direct"]


def read_network(path: PathLike, keep_transcriptional: bool = False, *, columns: Columns | None = None) -> Network:
    """A network whose edges run from the source, or the first name, to the other, unless a row says otherwise."""
    table = read_table(path, NETWORK, columns)
    lone: list[str] = []
    table = replace(table, rows=list(takewhile(lambda row: row[1][:2] != _NODES_HEADER, table.rows)))
    if not table.columns and not table.header:
        table, lone = sif_edges(table)
    limits.refuse_past(limits.NETWORK_EDGES, len(table), "edges", table.source)
    rows, notices = evidence_rows(table), list(table.notices)
    is_unwanted = rows.transcriptional & (not keep_transcriptional)
    has_directions = rows.directed[~is_unwanted].any()
    is_no_signal = rows.source_type.isin(_NO_SIGNALLERS) | rows.target_type.isin(_NO_SIGNALLERS)
    for left_out, reason in (
        (is_unwanted, "of transcriptional regulation"),
        (~rows.directed & has_directions, "without a direction"),
        (rows.mechanism == "genetic", "of genetic interaction"),
        (is_no_signal, "of drugs, stimuli or phenotypes"),
        ((rows.source == "") | (rows.target == ""), "without two names"),
    ):
        if count := int(left_out[rows.index].sum()):
            notices.append(f"Left out {counted(count, 'network row')} {reason}.")
            rows = rows[~left_out[rows.index]]
    if rows.empty:
        raise table.error(f"there are no edges in this network. {' '.join(notices)}".strip())
    if not has_directions:
        notices.append("This network has no directions, so every edge was taken to run both ways.")
        rows = pd.concat([rows, _reversed(rows)], ignore_index=True)
    spellings = Counter([*rows.source, *rows.target, *lone])
    usual = {name.upper(): name for name in sorted(spellings, key=lambda name: (spellings[name], name.isupper(), name))}
    if others := sorted(spellings.keys() - usual.values()):
        notices.append(f"Merged {counted(len(others), 'node')} with one of another letter case: {examples(others)}.")
        rows = rows.assign(**{end: [usual[name.upper()] for name in rows[end]] for end in ("source", "target")})
    return _network(rows, list(usual.values()), table.source, tuple(notices))


@cache
def sign_of(relation: str) -> int:
    """1 for a relation that activates, -1 for one that inhibits, and 0 for any other.

    >>> [sign_of(word) for word in ("up-regulates activity", "deactivates", "-1", "binds", "does not activate")]
    [1, -1, -1, 0, 0]
    """
    if (value := number(relation)) is not None:
        return (value > 0) - (value < 0)
    word = relation.lower()
    if re.search(r"(^|[\W_])(not?|non)[\W_]|^(up|down)stream", word):
        return 0
    if word == "-" or re.search(r"inhib|repress|suppress|deactiv|inactiv|^down|negativ|decreas", word):
        return -1
    return int(word == "+" or bool(re.search(r"activat|stimul|induc|^up|positiv|increas", word)))


@cache
def _ways(relation: str, direction: str) -> tuple[int | None, int | None]:
    """The sign of a row's edge from left to right, and of that from right to left; None where there is no such edge.

    >>> _ways("inhibited by", ""), _ways("activate", "<-|"), _ways("interacts-with", ""), _ways("-", "")
    ((None, -1), (-1, 1), (None, None), (-1, None))
    """
    if arrow := _ARROW.fullmatch(direction) or (relation != "-" and _ARROW.fullmatch(relation)):
        return _HEADS.get(arrow[2]), _HEADS.get(arrow[1])
    if key(relation) in _UNDIRECTED or key(direction) in _UNDIRECTED:
        return None, None
    return (None, sign_of(relation)) if re.search(r"ed[ _-]by$", relation) else (sign_of(relation), None)


def sif_edges(table: Table) -> tuple[Table, list[str]]:
    """A row for each edge of a SIF file or of a plain list of pairs, and the nodes that stand alone."""
    if all(len(row) == 1 for _, row in table.rows):  # separated by spaces, and most nodes stand alone
        table = replace(table, rows=[(line, tuple(row[0].split())) for line, row in table.rows])
    full = [(line, row) for line, row in table.rows if len(row) > 1]
    if full and all(len(row) == 2 for _, row in full):
        full = [(line, (source, "", target)) for line, (source, target) in full]
    elif not _is_sif([row for _, row in full if len(row) > 2]):
        raise table.lacks("this is not SIF, whose second column is the relation", "source", "target")
    elif short := [index for index, (_, row) in enumerate(table.rows) if len(row) == 2]:
        found = shortened(" ".join(table.rows[short[0]][1]))
        raise table.error(f"expected a source, a relation and a target, but found {found!r}.", short[0])
    edges = [(line, (*row[:2], target)) for line, row in full for target in row[2:] if target]
    lone = [row[0] for _, row in table.rows if len(row) == 1]
    return replace(table, rows=edges, columns={"source": 0, "relation": 1, "target": 2}), lone


def _is_sif(rows: list[tuple[str, ...]]) -> bool:
    """Relations are few and are no nodes, and targets are neither measurements nor words for a sign."""
    sources, relations = {row[0] for row in rows}, {row[1] for row in rows}
    has_measurements = any(number(cell) is not None and not cell.isalnum() for row in rows for cell in row[2:])
    misplaced = sum(number(row[2]) is not None or _is_sign(row[2]) for row in rows)
    is_relation = any(map(_is_sign, relations)) or relations <= _UNDIRECTED or 2 * misplaced <= len(rows)
    are_coordinates = any(abs(number(relation) or 0) > 10 for relation in relations)
    is_other_table = are_coordinates or has_measurements or _is_wide_table(rows)
    return is_relation and len(relations) <= 100 and not sources & relations and not is_other_table


def _is_wide_table(rows: list[tuple[str, ...]]) -> bool:
    """Whether the rows fill four or more columns below a header. In SIF, the number of targets varies."""
    if len(rows) < 3 or len(rows[0]) < 4 or _is_sign(rows[0][1]):
        return False
    return usual_width(list(enumerate(rows))) == len(rows[0]) and all(row[1] != rows[0][1] for row in rows[1:])


def _is_sign(cell: str) -> bool:
    """Whether it is a word, number or arrow that gives a sign. Capitals are a gene, such as UPF1."""
    return bool(sign_of(cell) and not cell.isupper() or _ARROW.fullmatch(cell))


def evidence_rows(table: Table) -> pd.DataFrame:
    """One row for each piece of evidence, turned so that its source acts on its target."""

    def words(role: str, default: str = "") -> list[str]:
        return [cell.lower() for cell in table.optional(role, default)]

    def truth(role: str, default: str = "no") -> np.ndarray:
        return np.array([TRUTH.get(word, False) for word in words(role, default)], bool)

    if not (table.has("source") and table.has("target")):
        raise table.lacks("no columns are known to be the source and the target", "source", "target")
    known = {*MISSING, *_UNDIRECTED, "directed"}
    if unknown := sorted(word for word in set(words("direction")) - known if not _ARROW.fullmatch(word)):
        problem = f"the directions {examples(unknown)} are neither arrows such as -> and <- nor directed or undirected"
        raise table.lacks(f"{problem}. They may be signs (the entry direction= leaves them unused)", "relation")
    relations, mechanisms = words("relation"), words("mechanism", "phosphorylation" * table.has("phosphorylated"))
    if odd := [index for index, word in enumerate(relations) if _NUMERAL.fullmatch(word) and number(word) is None]:
        raise table.error(f"the sign {relations[odd[0]]!r} is no plain number. Write it as 1 or -1.", odd[0])
    marked = {word: bool(_TRANSCRIPTIONAL.search(word)) for word in {*relations, *mechanisms}}
    residues = table.optional("phosphorylated" if table.has("phosphorylated") else "residue")
    sites = map(site_of, residues, table.optional("position"))
    ways = np.array(list(map(_ways, relations, words("direction"))), float).reshape(-1, 2)
    if table.has("activates"):
        ways[:, 0] = truth("activates").astype(int) - truth("inhibits")
    forward, backward = ~np.isnan(ways.T)
    rows = pd.DataFrame({"source": table.texts("source"), "target": table.texts("target")}, dtype=object).assign(
        transcriptional=np.array([marked[a] or marked[b] for a, b in zip(relations, mechanisms, strict=True)], bool),
        mechanism=[mechanism or relation for mechanism, relation in zip(mechanisms, relations, strict=True)],
        residue=[f"{residue}{position}" if position else "" for residue, position in sites],
        direct=truth("direct", "yes"),
        directed=(forward | backward) & truth("directed", "yes") & (table.layout not in ("STRING", "BioGRID")),
        cost=np.nan_to_num(table.numbers("cost", 0.001, 1000), nan=1.0) if table.has("cost") else 1.0,
        source_type=words("source_type"),
        target_type=words("target_type"),
    )
    signs = np.nan_to_num(ways).astype(np.int64)
    turned = _reversed(rows.assign(sign=signs[:, 1])[backward])
    return pd.concat([rows.assign(sign=signs[:, 0])[forward | ~backward], turned], ignore_index=True)


def _reversed(rows: pd.DataFrame) -> pd.DataFrame:
    ends = {"source": "target", "target": "source", "source_type": "target_type", "target_type": "source_type"}
    return rows.rename(columns=ends)


def _network(rows: pd.DataFrame, names: list[str], source: str, notices: tuple[str, ...]) -> Network:
    """Each pair of nodes gets one edge, with the lowest cost, and a sign if the signed rows agree."""
    nodes = pd.Index(sorted(names), dtype=object)
    limits.refuse_past(limits.NETWORK_NODES, len(nodes), "nodes", source)
    is_gene = ~np.asarray(nodes.str.contains(r"[\s_/:]"), bool)
    for end in ("source", "target"):
        typed = rows[rows[f"{end}_type"] != ""]
        is_gene[nodes.get_indexer(typed[end])] = typed[f"{end}_type"] == "protein"
    numbered = rows.assign(source=nodes.get_indexer(rows.source), target=nodes.get_indexer(rows.target))
    pairs = numbered.groupby(["source", "target"])
    edges = pd.DataFrame(
        {
            "sign": np.sign(pairs.sign.min() + pairs.sign.max()),
            "cost": pairs.cost.min(),
            "evidence": pairs.size(),
            "transcriptional": pairs.transcriptional.all(),
        }
    )
    evidence = rows[ROW_COLUMNS].sort_values(ROW_COLUMNS, ignore_index=True)
    return Network(nodes.to_numpy(), edges.reset_index(), is_gene, evidence, source, notices)
