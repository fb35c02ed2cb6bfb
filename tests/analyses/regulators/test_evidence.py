"""The order of the nodes, their states, and the test."""

from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.stats import false_discovery_control

import sitesift
from sitesift import Expression, GeneList, RegulatorsOptions, regulators
from sitesift.analyses.regulators import chance
from sitesift.analyses.regulators.diagram import drawing_of
from sitesift.analyses.regulators.diagram_layout import choose_edges, lay_out
from sitesift.analyses.regulators.verdict import named_nodes
from worlds import INPUTS, table

QUICK = RegulatorsOptions(draws=10)
UNIVERSE = GeneList(tuple(f"N{number}" for number in range(300)))


def ranked(scores, sign=1, groups=None, q=0.001):
    size = len(scores)
    return GeneList(tuple(scores), groups, scores=tuple(scores.values()), signs=(sign,) * size, q_values=(q,) * size)


def test_evidence_by_hand(network):
    # Supports: A>F 2 (four rows), B>F 1, B>G 1, C>A 1. F's incoming support is 3.
    graph = network("A>F A>F A>F A>F B>F B>G C>A")
    found = regulators(ranked({"F": 8.0}), graph, GeneList(("F", "G")), QUICK).regulators.set_index("node")
    weights = pd.DataFrame({"A": [2 / 3**0.5, 0], "B": [1 / 3**0.5, 1], "C": [0.3 * 2 / 3**0.5, 0]})
    squares = (weights**2).sum()
    expected = weights.T @ [3, -3] / np.sqrt(squares + squares.quantile(0.9))  # strengths 6 and 0, centred
    assert found.evidence.to_dict() == pytest.approx(expected.to_dict())


def test_one_family_is_enough_and_a_hub_gains_nothing(network, hubs):
    graph = network(f"{hubs} BOSS>N0 BOSS>N1 " + " ".join(f"HUB>N{number}" for number in range(200)))
    result = regulators(ranked({"N0": 9.0, "N1": 8.0, "N2": 7.0}, groups=("one",) * 3), graph, UNIVERSE, QUICK)
    nodes = result.regulators.set_index("node")
    assert (nodes.evidence.BOSS > 3 * nodes.evidence.HUB, nodes.reached.BOSS < nodes.reached.HUB) == (True, True)
    assert (result.verdict, nodes.q_value.isna().all()) == ("untested", True)


def test_a_relay_of_the_other_regulators_beats_a_lone_link(network):
    others = " ".join(f"K{number}>F K{number}>RELAY" for number in range(6))
    found = regulators(ranked({"F": 8.0}), network(f"{others} LONE|F RELAY|F Z>G"), GeneList(("G",)), QUICK)
    evidence = found.regulators.set_index("node").evidence
    assert evidence.RELAY > 1.5 * evidence.LONE


@pytest.mark.parametrize(("sign", "same", "other"), [(1, "activated", "inhibited"), (-1, "inhibited", "activated")])
def test_states_follow_the_signs_and_are_checked_against_expression(network, sign, same, other):
    graph = network("A>F B|F C|B D>F D|G X>H")
    changes = pd.DataFrame(
        {"gene": list("ABC"), "symbol": "", "log2_fold_change": 2.0 * sign, "padj": [0.01, 0.01, 0.5]}
    )
    found = regulators(ranked({"F": 6.0, "G": 5.0}, sign), graph, GeneList(("H",)), QUICK, genes=Expression(changes))
    nodes = found.regulators.set_index("node")
    assert nodes.state.to_dict() == {"A": same, "B": other, "C": same, "D": "unclear"}
    assert nodes.expression_agrees.to_dict() == {"A": "yes", "B": "no", "C": "", "D": ""}


def test_a_factor_is_not_its_own_finding_but_a_cofactor_may_be(network):
    graph = network("F>G F>G F>G A>G X>H")
    for group, first in (("family", "A"), ("", "F")):
        factors = ranked({"F": 9.0, "G": 9.0}, groups=(group, "family"))
        assert regulators(factors, graph, GeneList(("H",)), QUICK).regulators.node[0] == first


def test_the_tail_equals_enumeration():
    chances = np.random.default_rng(0).random((5, 6))
    outcomes = np.array(list(product([0, 1], repeat=5)))
    each = np.where(outcomes[:, :, None], chances, 1 - chances).prod(axis=1)
    expected = [each[outcomes.sum(axis=1) >= hits, hits].sum() for hits in range(6)]
    assert chance.at_least(np.arange(6), chances) == pytest.approx(expected)


def test_p_values_by_hand(network):
    # Each of 50 factors has one regulator, and BOSS has five of them, so each group is hit with a chance of 0.1.
    graph = network(" ".join(f"{'BOSS' if number < 5 else f'K{number}'}>N{number}" for number in range(50)))
    factors = GeneList(("N0", "N1", "N2", "N3", "N4"), ("a", "b", "c", "d", "d"))
    [row] = regulators(factors, graph, UNIVERSE, QUICK).regulators.itertuples()
    assert row.p_value == pytest.approx(2 * 0.1**3 * (1 - 0.9**2))  # two radii; the last group has two chances
    assert row.q_value == pytest.approx(false_discovery_control([row.p_value, *[1] * 45])[0])


def test_separate_groups_can_single_out_a_node_but_only_if_significant(network, hubs):
    scores = {f"N{number}": 5.0 for number in range(6)}
    graph = network(hubs + "".join(f" BOSS>{factor}" for factor in scores))
    strong, weak = (regulators(ranked(scores, q=q), graph, UNIVERSE, QUICK) for q in (0.001, 0.3))
    assert (strong.verdict, strong.regulators.node[strong.regulators.q_value.idxmin()]) == ("significant", "BOSS")
    assert (weak.verdict, weak.regulators.q_value.isna().all()) == ("weak factors", True)


def test_the_relatives_in_a_plain_list_count_once(network, hubs):
    family = ("GATA1", "GATA2", "GATA4", "GATA5", "GATA6")
    graph = network(hubs + "".join(f" BOSS>{factor}" for factor in family))
    result = regulators(GeneList(family), graph, sitesift.jaspar(), QUICK)
    assert (result.regulators.node[0], result.verdict) == ("BOSS", "untested")


def test_well_connected_random_factors_give_no_regulator(network, hubs):
    graph = network(hubs)
    degrees = pd.Series(graph.nodes[graph.edges.target]).value_counts()
    best_connected = degrees.index[degrees.index.isin(UNIVERSE.entries)][:30]
    random = np.random.default_rng(1)
    sets = (GeneList(tuple(random.choice(best_connected, 15, replace=False))) for _ in range(20))
    runs = [regulators(factors, graph, UNIVERSE, QUICK).regulators for factors in sets]
    assert sum(run.q_value.min() < 0.05 for run in runs) <= 2
    assert sum(run.ungrouped_p.min() < 0.05 / len(run) for run in runs) >= 15  # which degree alone explains


@pytest.mark.parametrize("direction", ["upstream", "downstream"])
@pytest.mark.parametrize("seed", range(3))
def test_no_edge_of_the_diagram_passes_behind_a_box(network, hubs, seed, direction):
    factors = GeneList(tuple(np.random.default_rng(seed).choice(UNIVERSE.entries, 8, replace=False)))
    result = regulators(factors, network(hubs), UNIVERSE, RegulatorsOptions(draws=10, radius=4, direction=direction))
    leading = {row.node: row.factors.split(",")[:4] for row in result.regulators.head(6).itertuples()}
    layout = lay_out(choose_edges(result.paths, leading))
    drawing = drawing_of(layout, direction == "upstream")
    assert layout.rows >= 3
    assert set(drawing.lines) <= set(zip(result.paths.source, result.paths.target, strict=True))
    lines = map(np.array, drawing.lines.values())
    points = np.concatenate([np.linspace(line[:-1], line[1:], 50).reshape(-1, 2) for line in lines])
    for box in drawing.boxes.values():
        inside = (points > box.get_bbox().min + 1e-9) & (points < box.get_bbox().max - 1e-9)
        assert not inside.all(axis=1).any()


@pytest.mark.parametrize(
    ("text", "more", "state"),
    [
        (
            "gene\tmotif_id\tgroup\tq_value\tlog2_fold_change\tpadj\nTFA\tM1\ta\t0.04\tNA\tNA\nTFC\tM3\tc\t1e-30\tNA\tNA\n",
            (),
            1,
        ),
        ("condition\tgene\tz\tq_value\nA\tTFA\t9\t0\nB\tTFC\t-9\t0\nB\tTFA\t1\t0.9\n", ("--condition", "B"), -1),
    ],
    ids=["version 0.1", "Factor activity"],
)
def test_other_tables_of_factors(cli, tmp_path, text, more, state):
    (tmp_path / "factors").write_text(text)
    (tmp_path / "network").write_text("KA activates TFA\nKC activates TFC\nKD activates TFD\n")
    run = cli("regulators", "--factors", tmp_path / "factors", "--network", tmp_path / "network", *more)
    first = table(run.out / "regulators.tsv").iloc[0]
    assert (first.node, first.state) == ("KC", "activated" if state > 0 else "inhibited")


def test_factors_without_regulators_are_a_result():
    network = sitesift.read_network(INPUTS / "networks/clean.sif")
    verdicts = [regulators(ranked(scores), network, sitesift.jaspar()).verdict for scores in ({}, {"ABSENT": 5.0})]
    assert verdicts == ["no factors", "no candidates"]


def test_a_factor_gets_no_credit_for_reaching_its_own_group(network):
    graph = network(" ".join(f"{'N5' if number < 5 else f'K{number}'}>N{number}" for number in range(50)))
    factors = GeneList(tuple(f"N{number}" for number in range(6)), ("a", "b", "c", "d", "own", "own"))
    nodes = regulators(factors, graph, UNIVERSE, QUICK).regulators.set_index("node")
    assert nodes.p_value["N5"] == pytest.approx(2 * 0.1**4, rel=0.1)


def test_a_weak_factor_gives_no_state_and_no_named_node(network):
    factors = replace(ranked({"WEAK": 9.0, "F": 4.0}), q_values=(0.5, 0.01))
    result = regulators(factors, network("A>WEAK B>F X>H"), GeneList(("H",)), QUICK)
    rows = result.regulators[["node", "state", "significant_factors"]].to_numpy().tolist()
    assert rows == [["A", "unclear", 0], ["B", "activated", 1]]
    assert named_nodes(result.regulators).node.tolist() == ["B"]
    assert result.nodes.set_index("node").loc["WEAK", ["role", "state"]].tolist() == ["weak factor", "unclear"]
    assert regulators(factors, network("A>WEAK F>B X>H"), GeneList(("H",)), QUICK).verdict == "weak factors"


def test_the_published_order_names_no_factor_as_its_own_regulator(network):
    options = RegulatorsOptions(draws=10, rank_by="published")
    found = regulators(GeneList(("F", "G")), network("F>G A>G X>H"), GeneList(("H",)), options).regulators
    assert (found.node[0], named_nodes(found).node.tolist()) == ("F", ["A"])


def test_yeast_factors_are_not_taken_for_their_human_namesakes(network):
    yeast = ranked({"MBP1": 9.0, "SWI4": 8.0, "SWI6": 8.0, "STE12": 7.0, "MCM1": 7.0})  # MCM1 is an alias of SRF
    assert regulators(yeast, network("MYOCD>SRF X>H"), GeneList(("H",)), QUICK).verdict == "no candidates"
