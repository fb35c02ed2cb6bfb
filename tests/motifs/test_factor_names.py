"""From a motif's name to its genes, and from a user's word to motifs."""

import pytest

from sitesift import InputError, Motif, jaspar, select_motifs
from sitesift.genes.symbols import find_factors
from sitesift.motifs.factors import genes_of

HOMER = "{}(bHLH)/cells-ChIP-Seq(GSE1)/Homer"


@pytest.mark.parametrize(
    ("id", "name", "genes"),
    [
        ("P53_HUMAN.H11MO.0.A", "", ("TP53",)),
        ("TF65.H12CORE.0.P.B", "", ("RELA",)),
        ("M1", "ZN692_HUMAN", ("ZNF692",)),
        ("ANDR_do", "ANDR", ("AR",)),
        ("MA0139.1", "MA0139.1.CTCF", ("CTCF",)),
        ("MA0099.3", "MA0099.3.FOS::JUN", ("FOS", "JUN")),
        ("M1", "USF1_USF2", ("USF1", "USF2")),
        ("M1", "CTCF_GM12878", ("CTCF",)),
        ("V$MYOD_01", "", ("MYOD1",)),
        (HOMER.format("PU.1:IRF8"), "PU.1:IRF8", ("SPI1", "IRF8")),
        (HOMER.format("1-CACGTG,BestGuess:c-Myc"), "1-CACGTG,BestGuess:c-Myc", ("MYC",)),
        ("1-ACGT,BestGuess:MA0139.1_CTCF/Jaspar(0.9)", "1-ACGT,BestGuess:MA0139.1_CTCF", ("CTCF",)),
        ("ABF1/SacCer-Promoters/Homer", "ABF1", ("ABF1",)),
        ("M1", "AT1G01060", ("AT1G01060",)),
        (HOMER.format("E-box"), "E-box", ()),
        *(("x", name, ()) for name in ("1-TGACTCAT", "TGASTCAT", "MEME-1", "motif_3", "M0123_1.02", "7")),
    ],
)
def test_a_name_gives_real_symbols_or_none(id, name, genes):
    assert genes_of(Motif.from_counts(id, [[1, 0, 0, 0]], name)) == genes


@pytest.mark.parametrize("taxon", ["vertebrates", "fungi", "insects", "plants"])
def test_jaspars_own_symbols_stay_as_they_are(taxon):
    assert [motif.name for motif in jaspar(taxon) if genes_of(motif) != tuple(motif.name.split("::"))] == []


@pytest.mark.parametrize(
    ("word", "name"), [("Oct4", "POU5F1"), ("PU.1", "SPI1"), ("c-Myc", "MYC"), ("BMAL1", "ARNTL"), ("MA0139.1", "CTCF")]
)
def test_an_alias_or_an_older_id_finds_the_motif_and_says_so(word, name):
    found = select_motifs(jaspar(), word)
    assert ({motif.name.upper() for motif in found}, len(found.notices)) == ({name}, 1)


@pytest.mark.parametrize(
    ("taxon", "word", "other"),
    [("vertebrates", "ABF1", "fungi"), ("vertebrates", "MA0001.1", "plants"), ("fungi", "Oct4", "vertebrates")],
)
def test_a_name_of_another_taxon_is_refused_with_that_taxon(taxon, word, other):
    with pytest.raises(InputError, match=other):
        select_motifs(jaspar(taxon), word)


@pytest.mark.parametrize(("word", "member"), [("AP-1", "JUN"), ("HNF4", "HNF4G"), ("ISGF3", "IRF9"), ("E2F", "E2F1")])
def test_a_family_is_answered_with_its_members(word, member):
    with pytest.raises(InputError, match=member):
        select_motifs(jaspar(), word)


def test_zfp_and_znf_of_a_low_number_are_different_genes():
    assert find_factors(["ZNF91", "ZNF281"], ["ZFP91", "Zfp281"]).tolist() == [-1, 1]
