"""Factors ranked by motif, known targets and own expression."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import false_discovery_control, norm

from sitesift import Expression, InputError, Motif, Regulons
from sitesift.enrichment.factor_evidence import Side, change_z, rank_factors
from sitesift.enrichment.known_targets import KnownTargets
from sitesift.stats.adjusted import Design

MOTIFS = [
    Motif.from_counts(f"M{at}", [[1, 0, 0, 0]], name) for at, name in enumerate(["TP53", "TP63", "FOS::JUN", "JUN"])
]
GENES = [f"G{number}" for number in range(2000)]


def known(targets):
    rows = [(factor, gene, 1) for factor, genes in targets.items() for gene in genes]
    return KnownTargets.of(Regulons(pd.DataFrame(rows, columns=["factor", "target", "sign"])), GENES, [""] * len(GENES))


def column(*values):
    return np.array(values, float)[:, None]


def test_known_targets_tell_look_alikes_apart():
    regulons = known({"CTNNB1": GENES[:5], "TP53": GENES[:9], "TP63": GENES[:4]})
    table = rank_factors(MOTIFS, Side(column(5, 6, 1, 2), column(3, 4)), known=regulons).set_index("gene")
    assert table.score.mul(2**0.5).to_dict() == pytest.approx({"TP53": 9, "TP63": 6, "CTNNB1": 3, "JUN": 2, "FOS": 1})
    p_values = [norm.sf(9 / 2**0.5), norm.sf(6), norm.sf(3), 2 * norm.sf(2), norm.sf(1)]  # JUN has two matrices
    assert table.p_value.tolist() == pytest.approx(p_values, rel=1e-6, abs=0)
    assert table.q_value.tolist() == pytest.approx(false_discovery_control(p_values), rel=1e-6, abs=0)


def test_a_factor_that_is_not_expressed_comes_last_and_mouse_symbols_match():
    own = pd.DataFrame({"z": [-2.0, np.nan, 2.0]}, index=["Trp53", "Trp63", "Fos"])
    table = rank_factors(MOTIFS, Side(column(5, 9, 1, 1)), own_z=own).set_index("gene")
    assert list(table.score.items()) == [("TP53", 5), ("FOS", 2), ("JUN", 1), ("TP63", 4.5)]


def test_only_a_whole_table_tells_that_a_missing_factor_is_not_expressed():
    own = pd.DataFrame({"z": 0.0}, index=["TP53", "FOS", *GENES])
    whole, part = (rank_factors(MOTIFS, Side(column(5, 9, 1, 1)), own_z=rows) for rows in (own, own[:50]))
    assert (whole.gene.iloc[0], part.gene.iloc[0]) == ("TP53", "TP63")


def test_both_directions_count_in_each_condition():
    z = np.array([[4.0, 0], [0, -5], [1, 1], [0, 0]])
    first = rank_factors(MOTIFS, Side(z), Side(-z)).groupby("condition").head(1)
    assert list(zip(first.gene, first.z, strict=True)) == [("TP53", 4), ("TP63", -5)]
    assert first.p_value.tolist() == pytest.approx(2 * norm.sf([4, 5]), rel=1e-6, abs=0)


def test_own_change_is_a_signed_normal_score():
    table = pd.DataFrame(
        {"gene": list("ABC"), "symbol": "", "log2_fold_change": [-1, 1, 1], "padj": [1e-99, 0.5, None]}
    )
    assert change_z(Expression(table)).tolist() == pytest.approx(
        [-norm.isf(1 / 8), norm.isf(3 / 8), np.nan], nan_ok=True
    )


def test_well_studied_genes_do_not_make_every_regulon_enriched():
    random = np.random.default_rng(0)
    fame = random.pareto(2, len(GENES)) + 0.05
    regulons = known({f"F{n}": random.choice(GENES, 80, replace=False, p=fame / fame.sum()) for n in range(300)})
    is_yes = random.random(len(GENES)) < fame / (fame + 4)
    plain, adjusted = (
        regulons.z(Design.adjusted(is_yes, own)) for own in (random.random((2000, 1)), regulons.covariates())
    )
    assert plain.mean() > 3
    assert -0.5 < adjusted.mean() < 0.1
    assert (adjusted > 1.645).mean() < 0.09


def test_regulons_of_other_names_are_refused():
    with pytest.raises(InputError, match="YAL001C"):
        known({"MBP1": ["YAL001C"]})
