"""How often Site enrichment and Co-TF adjacency call a motif in random windows of real genomes, where none is bound."""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

import sitesift
from sitesift.regions.windows import region_sequences

GENOMES = {"human/hg19_chr20.fa.gz": "vertebrates", "yeast/sacCer3.fa.gz": "fungi"}
RUNS_BY_SIZE = {30: 10, 300: 10, 3000: 4, 20_000: 1}
SPACING = 400


def random_peaks(genome: sitesift.Genome, count: int, seed: int, shifts: tuple[int, ...] = (0,)) -> sitesift.Regions:
    """With several shifts, each place is called several times, as in replicates that were joined without merging."""
    places = [(one.name, summit) for one in genome for summit in range(2000, one.length - 2000, SPACING)]
    drawn = [places[index] for index in np.random.default_rng([count, seed]).permutation(len(places))[:count]]
    table = pd.DataFrame([(chrom, at + shift) for chrom, at in drawn for shift in shifts], columns=["chrom", "summit"])
    table = table.assign(start=table.summit - 150, end=table.summit + 150, has_summit=True, name=".", strand=".")
    return sitesift.Regions(table.assign(strength=1.0).sort_values(["chrom", "start"], ignore_index=True))


def calls(genome: sitesift.Genome, library: sitesift.MotifLibrary, count: int, seed: int) -> dict[str, bool]:
    peaks = random_peaks(genome, count, seed)
    joined = random_peaks(genome, count, seed, shifts=(-17, 0, 11))
    [windows] = region_sequences([peaks], genome, None)
    letters = sitesift.SequenceSet.from_strings(windows.strings())
    tables = {
        "enrich, peaks": sitesift.enrich(peaks, None, library, genome=genome).enrichment,
        "enrich, FASTA and genome": sitesift.enrich(letters, None, library, genome=genome).enrichment,
        "enrich, FASTA alone": sitesift.enrich(letters, None, library).enrichment,
        "enrich, joined replicates": sitesift.enrich(joined, None, library, genome=genome).enrichment,
        "cotf, joined replicates": sitesift.cotf(joined, library, genome=genome).cofactors,
    }
    return {form: bool((table.q_value < 0.05).any()) for form, table in tables.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help=f"folder with {' and '.join(GENOMES)}")
    folder = parser.parse_args().data
    rows = [
        {"windows": count, **calls(sitesift.open_genome(folder / path), sitesift.jaspar(taxon), count, seed)}
        for path, taxon in GENOMES.items()
        for count, runs in RUNS_BY_SIZE.items()
        for seed in range(runs)
    ]
    by_size = pd.DataFrame(rows).groupby("windows").agg(lambda called: f"{called.sum()} of {len(called)}")
    print(by_size.T.to_string())
