"""Site enrichment and Site search name the genes that Peak targets names."""

import pytest

from worlds import GENOME, INPUTS, MOTIFS, PEAKS, table

GTF = INPUTS / "genes/clean.gtf"
SHARED = ("--genome", GENOME, "--motifs", MOTIFS, "--annotation", GTF)


def test_enrichment_names_its_targets_and_gives_their_change(cli):
    changes = INPUTS / "genes/clean_de.tsv"
    targets = table(cli("enrich", "--yes", PEAKS, "--genes", changes, *SHARED).out / "targets.tsv")
    peaks = table(cli("annotate", "--peaks", PEAKS, "--annotation", GTF).out / "peaks.tsv").set_index("name")
    assert len(targets) > 20
    expected = peaks.loc[targets.region, ["gene", "symbol", "distance"]]
    assert targets[["target", "symbol", "distance"]].to_numpy().tolist() == expected.to_numpy().tolist()
    assert set(targets.log2_fold_change[targets.symbol == "GENE5"]) == {3.725}


@pytest.mark.parametrize("regions", [("--peaks", PEAKS), ()])
def test_search_names_each_sites_gene(cli, regions):
    out = cli("search", *regions, *SHARED).out
    sites = table(out / "sites.tsv").query("gene != ''")
    centres = table(cli("annotate", "--peaks", out / "sites.bed", "--annotation", GTF).out / "peaks.tsv")
    columns = ["chrom", "start", "end", "gene", "symbol", "distance"]
    assert len(sites) > 20
    assert set(map(tuple, sites[columns].to_numpy())) == set(
        map(tuple, centres.query("gene != ''")[columns].to_numpy())
    )


@pytest.mark.parametrize("command", [("enrich", "--yes"), ("search", "--sequences")])
def test_sequences_cannot_be_annotated(cli, command):
    assert "needs intervals" in cli(*command, INPUTS / "fasta/clean_windows.fa", *SHARED[2:], code=2).stderr
