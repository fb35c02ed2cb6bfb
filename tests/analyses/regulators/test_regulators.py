"""Upstream regulators: the published score, distances, and the phosphorylation labels."""

import networkx as nx
import numpy as np
import pytest

import sitesift
from sitesift import GeneList, regulators
from sitesift.analyses.regulators import key_nodes
from sitesift.analyses.regulators.phosphorylation import statuses, stratified_p_value
from sitesift.analyses.regulators.reach import Graph
from worlds import INPUTS, table


def test_worked_example(network):
    edges = "A>B A>T1 B>T2 B>T3 C>T3 C>X C>Y T1>T2"
    factors, lone = ("T1", "T2", "T3"), tuple(f"U{number}" for number in range(7))
    found = regulators(GeneList(factors), network(edges, lone), GeneList(factors + lone)).regulators.set_index("node")
    assert found.score.to_dict() == pytest.approx(
        {"B": 0.786210, "T1": 0.786210, "A": 0.688920, "C": 0.382311}, abs=1e-6
    )
    assert (found.reachable.to_dict(), found.ungrouped_p["A"]) == (
        {"A": 4, "B": 2, "T1": 2, "C": 3},
        pytest.approx(2 / 120),
    )


def test_worked_randomisation():
    draws = key_nodes.RankDraws(np.array([2]))
    for rank in (1, 3, 4, 4, 8):
        draws.add(np.array([rank]))
    assert np.ravel([draws.published_fdr, draws.empirical_p, draws.z]) == pytest.approx(
        [0.2, 1 / 3, 0.877058], abs=1e-6
    )


@pytest.mark.parametrize("seed", range(6))
def test_distances_and_paths_agree_with_networkx(seed, tmp_path):
    graph, random, reverse = (
        nx.gnp_random_graph(40, 0.06, seed, directed=True),
        np.random.default_rng(seed),
        bool(seed % 2),
    )
    nx.set_edge_attributes(graph, {edge: random.choice([0.5, 1, 1.5]) for edge in graph.edges}, "weight")
    rows = "".join(f"n{a:02},n{b:02},{cost}\n" for a, b, cost in graph.edges(data="weight"))
    (tmp_path / "edges.csv").write_text(f"Source,Target,Cost\n{rows}")
    read = sitesift.read_network(tmp_path / "edges.csv")
    graph = nx.relabel_nodes(
        graph.subgraph(int(n[1:]) for n in read.nodes), {int(n[1:]): i for i, n in enumerate(read.nodes)}
    )
    graph, ours, members = (
        graph.reverse() if reverse else graph,
        Graph(read, 3, reverse),
        np.arange(0, len(read.nodes), 4),
    )
    near = {node: nx.single_source_dijkstra_path_length(graph, node, cutoff=3) for node in graph}
    reach = ours.reach(members)
    assert reach.nodes.tolist() == sorted(node for node in graph if set(near[node]) & set(members) - {node})
    assert reach.steps.tolist() == [[np.ceil(near[node].get(member, 4)) for node in reach.nodes] for member in members]
    assert reach.reachable[-1].tolist() == [len(near[node]) - 1 for node in reach.nodes]
    node = reach.nodes[reach.reachable[-1].argmax()]
    paths = (path for m in set(members) & set(near[node]) for path in nx.all_shortest_paths(graph, node, m, "weight"))
    edges = ours.shortest_path_edges(node, members)
    assert set(zip(edges["tail"], edges["head"], strict=True)) == {
        edge for path in paths for edge in nx.utils.pairwise(path)
    }


def test_mouse_symbols_weights_direction_and_expressed_genes(cli, tmp_path):
    (tmp_path / "factors").write_text("Gene,Weight\nTfa,1\nTfb,1\nTfc,10\n")
    (tmp_path / "expressed").write_text("TFA\nTFB\nTFC\nKIN1\nKIN2\n")
    common = "regulators", "--factors", tmp_path / "factors", "--network", INPUTS / "networks/clean.sif"
    run = cli(*common)
    scores = table(run.out / "regulators.tsv").set_index("node").score
    assert ("Matched 3 factors ignoring case" in run.stderr, scores.idxmax()) == (True, "KIN3")
    assert set(table(cli(*common, "--expressed", tmp_path / "expressed").out / "regulators.tsv").node) == {
        "KIN1",
        "KIN2",
    }
    downstream = cli(*common, "--direction", "downstream", report=True).out
    assert (downstream / "subnetwork.sif").read_text() == "PHOS1\tinhibits\tKIN3\nTFB\tinhibits\tPHOS1\n"


def test_transcriptional_edges_are_left_out_unless_kept(tmp_path):
    (tmp_path / "edges").write_text(
        "source\ttarget\tsign\tmechanism\nA\tB\t1\tbinding\nA\tC\t-1\tTranscriptional regulation\n"
    )
    assert [len(sitesift.read_network(tmp_path / "edges", keep).edges) for keep in (False, True)] == [1, 2]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Gene\tCytoplasm\tNucleus\nA\tp-up\t\nB\tP\tp-dn\n", {"A": ["p-up", ""], "B": ["p", "p-dn"]}),
        ("gene,log2FC monocytes,p-value\nA,2,0.9\nB,2,0.01\n", {"A": ["p"], "B": ["p-up"]}),
        ("gene,log2FC cyto,log2FC nuc,sig\nA,2,2,\nB,2,-2,x\n", {"A": ["p", "p"], "B": ["p-up", "p-dn"]}),
        ("gene;compartment;log2FC\nA;nuclear;-1,5\nA;cytosol;0,2\n", {"A": ["p", "p-dn"]}),
        ("gene,logFC_nuc,padj_nuc,logFC_cyt,padj_cyt\nA,2,0.5,2,0.01\n", {"A": ["p-up", "p"]}),
        (
            "gene_name\tdifference\tlogpval\tsignificant\nA\t3\t1.5\t+\nA\t-2\t4\t+\nB;C\t5\t0.2\t\n",
            {"A": ["p-dn"], "B": ["p"], "C": ["p"]},
        ),
    ],
)
def test_phosphoproteomics_layouts(text, expected, tmp_path):
    (tmp_path / "phospho").write_text(text)
    assert statuses(sitesift.read_phospho(tmp_path / "phospho"), 1).T.to_dict("list") == expected


def test_the_stratified_test_is_fishers_in_one_stratum_and_ignores_a_confounder():
    from scipy.stats import fisher_exact

    chosen, strata = np.arange(40) < 5, np.arange(40) < 10
    expected = fisher_exact([[5, 0], [5, 30]], alternative="greater").pvalue
    assert stratified_p_value(chosen, strata, np.zeros(40)) == pytest.approx(expected)
    assert stratified_p_value(chosen, strata, strata) == pytest.approx(1)
