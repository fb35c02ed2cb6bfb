"""The factors behind the motifs, on the demo's simulated genes."""

from dataclasses import replace

import pytest

import sitesift
from sitesift import Expression, OptionError, enrich
from sitesift.analyses.enrich.factors import factor_sentence
from worlds import DEMO, table

WORLD = DEMO / "simulated"
MOTIFS = sitesift.select_motifs(sitesift.jaspar(), ["IRF2", "IRF8", "IRF9", "RELA", "REL", "CTCF"])


def promoters(sign):
    expression = sitesift.read_expression(WORLD / "expression.tsv")
    flipped = Expression(expression.table.assign(log2_fold_change=sign * expression.table.log2_fold_change))
    annotation = sitesift.read_annotation(WORLD / "genes.gtf")
    return sitesift.promoters(flipped, annotation, genome=sitesift.open_genome(WORLD / "genome.fa.gz"))


@pytest.mark.parametrize(("sign", "effect", "direction"), [(1, 1, "up"), (-1, 1, "down"), (-1, -1, "up")])
def test_regulons_name_the_member_and_its_direction(sign, effect, direction):
    sets = promoters(sign)
    regulons = sitesift.read_regulons(WORLD / "regulons.tsv")
    regulons = replace(regulons, table=regulons.table.assign(sign=effect))
    factors = enrich(sets.up if sign > 0 else sets.down, sets.no, MOTIFS, regulons=regulons).factors
    assert (factors.gene[:2].tolist(), set(factors.direction[:2])) == (["IRF9", "RELA"], {direction})
    targets = regulons.table.target[regulons.table.factor == "IRF9"]
    assert factors.targets_in_yes[0] == targets.isin(sets.genes.gene[sets.genes.change != ""]).sum()


def test_symbols_and_direction_travel_in_the_fasta_headers(cli, tmp_path):
    sitesift.save(promoters(-1), tmp_path / "sets", report=False)
    run = cli("enrich", "--yes", tmp_path / "sets/down.fa", "--no", tmp_path / "sets/no.fa")
    assert set(table(run.out / "factors.tsv").direction) == {"down"}
    assert "PHOSPHATASE1" in set(table(run.out / "targets.tsv").symbol)


def test_a_motif_of_an_unknown_factor_is_reported_and_names_no_gene():
    sets = promoters(1)
    nameless = replace(MOTIFS, motifs=(replace(MOTIFS[0], id="1-GAAAGTGAAA", name="MEME-1"),))
    result = enrich(sets.yes, sets.no, nameless)
    assert (result.factors.empty, sum("1-GAAAGTGAAA" in notice for notice in result.notices)) == (True, 1)


def test_regulons_need_other_genes():
    with pytest.raises(OptionError):
        enrich(promoters(1).yes, None, MOTIFS, regulons=sitesift.read_regulons(WORLD / "regulons.tsv"))


def test_a_factor_that_is_not_expressed_is_not_named_as_the_likeliest():
    sets = promoters(1)
    factors = enrich(sets.yes, sets.no, MOTIFS, regulons=sitesift.read_regulons(WORLD / "regulons.tsv")).factors
    assert "IRF9" in factor_sentence(factors)
    assert factor_sentence(factors.assign(expressed=False)) == ""


def test_a_table_of_only_nearly_significant_factors_comes_with_a_notice():
    sets = promoters(1)
    strict, usual = (enrich(sets.yes, sets.no, MOTIFS, sitesift.EnrichOptions(max_q=q)) for q in (0, 0.05))
    assert (len(strict.factors) > 0, strict.factors.significant.any()) == (True, False)
    assert len(set(strict.notices) - set(usual.notices)) == 1


def test_regulons_of_another_species_get_a_notice():
    sets = promoters(1)
    regulons = sitesift.read_regulons(WORLD / "regulons.tsv")
    yeast = sitesift.select_motifs(sitesift.jaspar("fungi"), ["GAL4", "REB1"])
    for motifs, expected in ((MOTIFS, False), (yeast, True)):
        notices = enrich(sets.yes, sets.no, motifs, regulons=regulons).notices
        assert any("species" in notice for notice in notices) == expected
