from dataclasses import replace

import numpy as np
import pytest

from sitesift import jaspar
from sitesift.motifs.lookalikes import group_leaders, group_names
from sitesift.motifs.similarity import Targets
from worlds import word_motif

LIBRARY = jaspar().motifs


def names_of(*groups):
    motifs = [word_motif(f"M{number}", "ACGT", name) for number, name in enumerate(sum(groups, []))]
    sizes = [len(group) for group in groups]
    leaders = np.repeat(np.cumsum(sizes) - sizes, sizes)
    return list(dict.fromkeys(group_names(motifs, leaders)))


@pytest.mark.parametrize("families", [True, False])
@pytest.mark.parametrize(
    ("leader", "root"), [("FOXC2", "FOX"), ("HLF", "CEBP"), ("IRF8", "IRF"), ("CTCF", "CTCF"), ("Spi1", "SPI")]
)
def test_a_group_is_named_after_its_members_and_not_its_leader(leader, root, families):
    library = LIBRARY if families else [replace(motif, family="") for motif in LIBRARY]
    first = next(motif for motif in library if motif.name == leader)
    ranked = [library[index] for index in np.argsort(-Targets(library).align(first).similarity, kind="stable")]
    leaders = group_leaders(ranked)
    names = group_names(ranked, leaders)
    assert names[0].split("/")[0] == root
    assert len({name.upper() for name in names}) == len(set(leaders))


@pytest.mark.parametrize(
    ("members", "name"),
    [
        (["FOS::JUN", "FOSL1", "Jund", "FOSB::JUNB"], "FOS/JUN"),
        (["TP53", "TP63", "TP73"], "TP53/TP63"),
        (["SP1", "SP2", "SP4", "SP9"], "SP"),
        (["E2F1", "E2F4"], "E2F"),
        (["MAX", "USF1", "MITF", "CLOCK", "ARNT", "HES1"], "MAX/USF1/MITF"),
        (["GATA1::TAL1"], "GATA1::TAL1"),
        (["Spi1", "SPI1"], "Spi1"),
        (["FOXA1_HUMAN", "FOXA2_MOUSE"], "FOXA"),
    ],
)
def test_roots(members, name):
    assert names_of(members) == [name]


def test_a_root_that_is_common_elsewhere_is_not_used():
    others = [[f"ZNF{number}"] for number in range(100, 130)]
    assert names_of(["ZNF75A", "ZNF263"], *others)[0] == "ZNF75A/ZNF263"


def test_groups_with_the_same_root_are_told_apart():
    assert names_of(["SOX2", "SOX3"], ["SOX9", "SOX10"], ["CTCF"], ["CTCF"]) == [
        "SOX",
        "SOX (SOX9)",
        "CTCF",
        "CTCF (M5)",
    ]
