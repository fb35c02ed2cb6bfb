"""Regulons as their makers publish them."""

import pytest

from sitesift import InputError, read_regulons

SIGNED = [["STAT1", "IRF1", 1], ["STAT1", "MYC", -1]]
UNSIGNED = [["STAT1", "IRF1", 0], ["STAT1", "MYC", 0]]
OMNIPATH = "source\ttarget\tsource_genesymbol\ttarget_genesymbol\tis_directed\tis_stimulation\tis_inhibition"
FILES = {
    "CollecTRI": ('"source","target","weight"\n"STAT1","IRF1",1\n"STAT1","MYC",-1\n', SIGNED),
    "DoRothEA": ("tf,confidence,target,mor\nStat1,A,Irf1,1\nStat1,C,Myc,-1\nStat1,E,Gbp2,1\n", SIGNED),
    "TRRUST": (
        "STAT1\tIRF1\tActivation\t10;11\nSTAT1\tIRF1\tUnknown\t12\nSTAT1\tMYC\tRepression\t13\n",
        SIGNED,
    ),
    "three columns": ("STAT1\tIRF1\t1\nSTAT1\tMYC\t-1\n", SIGNED),
    "two columns": ("STAT1\tIRF1\nSTAT1\tMYC\n", UNSIGNED),
    "SIF": ("STAT1\tactivates\tIRF1\nSTAT1\trepresses\tMYC\n", SIGNED),
    "SIF with numbers": ("STAT1\t1\tIRF1\nSTAT1\t-1\tMYC\n", SIGNED),
    "SIF with SIGNOR's words": ("STAT1\tup-regulates\tIRF1\nSTAT1\tdown-regulates\tMYC\n", SIGNED),
    "SIF with other edges": ("STAT1\tpd\tIRF1\nSTAT1\tpd\tMYC\nSTAT1\tpp\tJAK1\n", UNSIGNED),
    "SIF with undirected edges": ("STAT1\t1\tIRF1\nSTAT1\t-1\tMYC\nSTAT1\tinteracts-with\tJAK1\n", SIGNED),
    "GENIE3, whose weights are no signs": ("regulatoryGene,targetGene,weight\nSTAT1,IRF1,.3\nSTAT1,MYC,.2\n", UNSIGNED),
    "TFLink": ("UniprotID.TF\tName.TF\tName.Target\nP1\tSTAT1\tIRF1\nP1\tSTAT1\tMYC\n", UNSIGNED),
    "RegNetwork": ("STAT1\t6772\tIRF1\t3659\nSTAT1\t6772\tMYC\t4609\n", UNSIGNED),
    "GMT": ("STAT1_TARGET_GENES\thttps://example.org/up\tIRF1\tMYC\n", UNSIGNED),
    "GMT of Enrichr": ("STAT1 human\t\tIRF1,1.0\tMYC,1.0\t\n", UNSIGNED),
    "SIGNOR": (
        "ENTITYA\tENTITYB\tEFFECT\tMECHANISM\nSTAT1\tIRF1\tup-regulates quantity by expression\t\n"
        "STAT1\tMYC\tdown-regulates\ttranscriptional regulation\nJAK1\tSTAT1\tup-regulates\tphosphorylation\n"
        "MIR1\tMYC\tdown-regulates quantity by repression\tpost transcriptional regulation\n",
        SIGNED,
    ),
    "OmniPath": (
        f"{OMNIPATH}\ttype\nP1\tP2\tSTAT1\tIRF1\t1\t1\t0\ttranscriptional\nP1\tP3\tSTAT1\tMYC\t1\t0\t1\ttranscriptional\n"
        "P4\tP1\tJAK1\tSTAT1\t1\t1\t0\tpost_translational\n",
        SIGNED,
    ),
    "OmniPath's CollecTRI": (f"{OMNIPATH}\nP1\tP2\tSTAT1\tIRF1\t1\t1\t0\nP1\tP3\tSTAT1\tMYC\t1\t0\t1\n", SIGNED),
}


@pytest.mark.parametrize(("text", "expected"), FILES.values(), ids=FILES)
def test_layouts(text, expected, tmp_path):
    (tmp_path / "regulons").write_text(text)
    assert read_regulons(tmp_path / "regulons").table.to_numpy().tolist() == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "source,target,weight\n",
        "STAT1\nIRF1\n",
        "STAT1\tIRF1\tactivates\nSTAT1\tMYC\trepresses\n",
        "gene\tlog2FC\tpadj\nIRF1\t2.5\t0.01\nMYC\t-1.5\t0.02\n",
        "source\ttarget\tmechanism\nJAK1\tSTAT1\tphosphorylation\n",
    ],
)
def test_other_files_are_refused(text, tmp_path):
    (tmp_path / "regulons").write_text(text)
    with pytest.raises(InputError):
        read_regulons(tmp_path / "regulons")


@pytest.mark.parametrize("sign", ["(1)", "1-", "(0.5)"])
def test_a_sign_that_is_no_plain_number_is_refused(tmp_path, sign):
    (tmp_path / "regulons").write_text(f"source,target,weight\nSTAT1,IRF1,1\nSTAT1,MYC,{sign}\n")
    with pytest.raises(InputError, match="line 3"):
        read_regulons(tmp_path / "regulons")
