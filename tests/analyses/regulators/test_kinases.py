"""Kinase and phosphatase activity from phosphosites."""

from itertools import product

import numpy as np
import pytest
from scipy.stats import false_discovery_control

import sitesift
from sitesift import GeneList, RegulatorsOptions, regulators

CHANGES = [3.0, 2.0, 2.5, 0.1, -0.2, 0.3, -0.5, 0.0, 0.4, -0.1, 0.2, -0.3]  # of the sites S1 to S12 of protein P


@pytest.fixture
def result(tmp_path):
    rows = [f"KIN,P,1,phosphorylation,Ser{position}" for position in (1, 1, 2, 3)]
    rows += [f"PPASE,P,-1,dephosphorylation,Ser{position}" for position in (1, 2, 3, 4)]
    rows += [f"FEW,P,1,phosphorylation,{site}" for site in ("Ser1", "Ser2", "Tyr3", "Ser99")]
    rows += ["KIN,F,1,binding,", "PPASE,F,1,binding,", "P,F,1,binding,", "X,G,1,binding,"]
    (tmp_path / "network").write_text("\n".join(["source,target,sign,mechanism,residue", *rows]))
    sites = [f"P,S{position},{change}" for position, change in enumerate(CHANGES, 1)]
    (tmp_path / "sites").write_text("\n".join(["gene,site,log2FC", *sites]))
    network, phospho = sitesift.read_network(tmp_path / "network"), sitesift.read_phospho(tmp_path / "sites")
    return regulators(GeneList(("F",)), network, GeneList(("G",)), RegulatorsOptions(draws=10), phospho=phospho)


def test_z_by_hand_with_each_site_once_and_a_phosphatase_reversed(result):
    mean, deviation = np.mean(CHANGES), np.std(CHANGES, ddof=1)
    assert result.kinases.set_index("node").z.to_dict() == pytest.approx(
        {"KIN": (2.5 - mean) * 3**0.5 / deviation, "PPASE": -(1.9 - mean) * 2 / deviation}
    )


def test_p_values_equal_enumeration(result):
    exact = [
        2 * (np.mean(list(product(CHANGES, repeat=n)), 1) > mean - 1e-9).mean() for n, mean in ((3, 2.5), (4, 1.9))
    ]
    assert result.kinases.p_value.tolist() == pytest.approx(exact, rel=0.12)
    assert result.kinases.q_value.tolist() == pytest.approx(false_discovery_control(result.kinases.p_value))


def test_activity_and_sites_of_known_effect_are_checked_against_the_state(result):
    agrees = result.regulators.set_index("node").phosphorylation_agrees
    assert (agrees.KIN, agrees.PPASE, agrees.P, agrees.FEW) == ("yes", "no", "yes", "")
