"""The other names of human transcription factors, from the bundled table. Most hold for other vertebrates too."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
import pandas as pd

from sitesift.core.genes import Expression


@dataclass(frozen=True)
class FactorNames:
    """Each kind of name, in its `plain` form, with the gene's official symbol."""

    symbols: dict[str, str]
    nicknames: dict[str, str]  # Oct4, PU.1: they mean this gene whatever the context
    mnemonics: dict[str, str]  # UniProt's, by which HOCOMOCO names its motifs: ANDR, TF65
    aliases: dict[str, str]  # NCBI's. Some are symbols in other species: ABF1 is an alias of MSC and a yeast gene


def plain(name: str) -> str:
    """A name without its letter case and punctuation.

    >>> plain("Nkx2.5"), plain("PPARγ")
    ('NKX25', 'PPARGAMMA')
    """
    spelled = name.lower().translate({ord("α"): "alpha", ord("β"): "beta", ord("γ"): "gamma", ord("κ"): "k"})
    return re.sub(r"[^A-Z0-9]", "", spelled.upper())


@cache
def factor_names() -> FactorNames:
    names = FactorNames({}, {}, {}, {})
    for line in files("sitesift").joinpath("data/factors/symbols.tsv").read_text("utf-8").splitlines()[1:]:
        symbol, *cells = line.split("\t")
        names.symbols[plain(symbol)] = symbol
        for kind, cell in zip((names.nicknames, names.mnemonics, names.aliases), cells, strict=True):
            kind.update(dict.fromkeys(cell.split(), symbol))
    return names


def official(name: str) -> str | None:
    """The human symbol of a vertebrate factor, from any of its names.

    >>> official("Oct4"), official("Trp53"), official("Zfp281"), official("E-box")
    ('POU5F1', 'TP53', 'ZNF281', None)
    """
    names = factor_names()
    word = plain(name)
    for kind in (names.symbols, names.nicknames, names.aliases, names.mnemonics):
        if word in kind:
            return kind[word]
    # The mouse's Zfp281 is ZNF281. Below 100, ZFP and ZNF name different genes.
    return names.symbols.get(re.sub(r"^ZFP(?=\d{3})", "ZNF", word))


def are_vertebrate(names: Iterable[str]) -> bool:
    """Whether most are names of vertebrate factors. A few prove nothing: yeast's MCM1 is also an alias of SRF."""
    known = [official(name) is not None for name in names]
    return 2 * sum(known) >= len(known)


def find_factors(factors: Iterable[str], among: Iterable[str]) -> np.ndarray:
    """The first place of each factor among some symbols, in any case or else by another name; -1 if it has none.

    >>> find_factors(["TP53", "Arntl", "MYC"], ["Bmal1", "Trp53"]).tolist()
    [1, 0, -1]
    """
    places: dict[str, int] = {}
    for place, symbol in enumerate(among):
        places.setdefault(symbol.upper(), place)
    renamed = {official(symbol): place for symbol, place in reversed(places.items())} | {None: -1}
    return np.array([places.get(name.upper(), renamed.get(official(name), -1)) for name in factors], np.int64)


def own_expression(symbols: Iterable[str], genes: Expression) -> pd.DataFrame:
    """The table's row for each symbol in turn; missing values where it has none."""
    table = genes.by_symbol()
    return table.reset_index(drop=True).reindex(find_factors(symbols, table.index)).reset_index(drop=True)
