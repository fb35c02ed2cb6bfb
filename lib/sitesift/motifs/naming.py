"""A short name for a group of motifs, from the roots that its factors' symbols share: FOX, FOS/JUN, IRF/STAT."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from os.path import commonprefix

from sitesift.core.motif import Motif
from sitesift.motifs.factors import genes_of

MOST_ROOTS = 3
ENOUGH = 0.7  # roots are added until they stand for this share of the group
MINOR = 1 / 3  # a root with less than this share of the first root's weight is left out
TYPICAL = 0.15  # a root must have this share of the library's symbols with that root; ZNF says nothing of a group
LONGEST_FAMILY = 10  # a longer family, such as "More than 3 adjacent zinc fingers", is a description

_SYMBOL = re.compile(r"[A-Z][A-Z0-9-]{1,9}")
_FAMILY_FILLER = re.compile(r"(-related|-like|-type)?( domain)?( factors)?$")


def library_symbols(motifs: Sequence[Motif]) -> list[str]:
    """All factors' symbols, in upper case and sorted."""
    return sorted({gene.upper() for motif in motifs for gene in genes_of(motif)})


def shared_name(members: Sequence[Motif], symbols: Sequence[str]) -> str:
    """The name of a group whose members come best first, in a library with these `library_symbols`.

    Better members weigh more, so a large mixed group is named after the part that matters in this ranking. The family
    is added where the roots leave out much of the group.
    """
    factors = [genes_of(motif) or (motif.name,) for motif in members]
    all_the_same = len({tuple(gene.upper() for gene in genes) for genes in factors}) == 1
    if all_the_same and len(factors[0]) <= 2:
        return "::".join(factors[0])

    roots = _roots({gene.upper() for genes in factors for gene in genes}, symbols)
    weights = [rank**-0.5 for rank in range(1, len(members) + 1)]
    total = sum(weights)
    root_shares: dict[str, float] = defaultdict(float)
    family_shares: dict[str, float] = defaultdict(float)
    for motif, genes, weight in zip(members, factors, weights, strict=True):
        family_shares[_FAMILY_FILLER.sub("", motif.family)] += weight / total
        for gene in genes:
            root_shares[roots[gene.upper()]] += weight / total / len(genes)

    first, *others = sorted(root_shares, key=lambda root: -root_shares[root])
    chosen = [first]
    covered = root_shares[first]
    for root in others[: MOST_ROOTS - 1]:
        if covered < ENOUGH and root_shares[root] >= MINOR * root_shares[first]:
            chosen.append(root)
            covered += root_shares[root]

    name = "/".join(chosen)
    family = max(family_shares, key=lambda family: family_shares[family])
    says_more = covered < ENOUGH and family_shares[family] > covered and first not in family.upper()
    return f"{name} ({family})" if says_more and 0 < len(family) <= LONGEST_FAMILY else name


def _roots(genes: set[str], symbols: Sequence[str]) -> dict[str, str]:
    """Each gene's root: the start that it shares with its relatives in the group, or else its whole symbol."""
    relatives = defaultdict(list)
    for gene in filter(_SYMBOL.fullmatch, genes):
        two_letters_and_a_number = re.match(r"[A-Z]{2}\d", gene)
        relatives[gene[: 2 if two_letters_and_a_number else 3]].append(gene)
    roots = {gene: gene for gene in genes}
    for kin in relatives.values():
        root = _common_start(kin)
        in_library = bisect_left(symbols, root + "~") - bisect_left(symbols, root)
        is_telling = len(root) > 2 or len(kin) > MOST_ROOTS  # SP for SP1 to SP9, but TP53/TP63/TP73
        if is_telling and len(kin) >= TYPICAL * in_library:
            roots |= dict.fromkeys(kin, root)
    return roots


def _common_start(genes: list[str]) -> str:
    """The start that symbols share, without cutting a number in two.

    >>> _common_start(["KLF1", "KLF12"]), _common_start(["TFAP2A", "TFAP2C"]), _common_start(["NKX2-1", "NKX2-5"])
    ('KLF', 'TFAP2', 'NKX2')
    """
    start = commonprefix(genes)
    if any(gene[len(start) :][:1].isdigit() for gene in genes):
        start = start.rstrip("0123456789")
    return start.rstrip("-")
