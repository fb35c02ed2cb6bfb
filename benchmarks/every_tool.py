"""Every tool at its defaults on one thread, on a small and a large input. Times are wall seconds.

The command has no compile cache and draws its reports. The API reads the same files in a warm process.
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np
import pandas as pd
from workloads import dna, fasta, narrow_peaks, run_cold, timed, windows, with_sites

import sitesift
from sitesift.formats.motifs import write_jaspar

SMALL, LARGE = 1000, 20_000
STRETCH = 2500  # bases of the genome for each peak and its gene
CHROMOSOMES = 10
MOTIF = "MA0148.5"
STORED_AUCS = Path(__file__).parents[1] / "test-data/stored/aucs_v1.tsv"


@dataclass(frozen=True)
class Job:
    command: tuple[object, ...]
    call: Callable[[], object]


def write_table(path: Path, columns: dict[str, object], header: bool = True) -> Path:
    pd.DataFrame(columns).to_csv(path, sep="\t", index=False, header=header)
    return path


def peak_jobs(folder: Path, genome: Path, places: pd.DataFrame) -> list[Job]:
    peaks = narrow_peaks(folder / "peaks", places.chrom, places.summit)
    shifted = narrow_peaks(folder / "shifted", places.chrom, places.summit + 40)
    halves = {
        name: narrow_peaks(folder / name, part.chrom, part.summit)
        for name, part in (("even", places[::2]), ("odd", places[1::2]))
    }
    dna_from, motif = ("--genome", genome), ("--motif", MOTIF)
    calls = [
        (("roc", "--peaks", peaks, *motif), partial(sitesift.roc, peaks, MOTIF)),
        (("locations", "--peaks", peaks, *motif), partial(sitesift.locations, peaks, MOTIF)),
        (("enrich", "--yes", peaks), partial(sitesift.enrich, peaks)),
        (("discover", "--yes", peaks), partial(sitesift.discover, peaks)),
        (("cotf", "--peaks", peaks), partial(sitesift.cotf, peaks)),
        (("search", "--peaks", peaks), partial(sitesift.search, peaks, sitesift.jaspar())),
        (("activity", *(f"--set={name}={path}" for name, path in halves.items())), partial(sitesift.activity, halves)),
        (
            ("peak-finders", "--first", peaks, "--second", shifted, *motif),
            partial(sitesift.peak_finders, {"one": peaks}, {"one": shifted}, motifs={"one": MOTIF}),
        ),
    ]
    return [Job((*command, *dna_from), partial(call, genome=genome)) for command, call in calls]


def gene_jobs(folder: Path, genome: Path, places: pd.DataFrame) -> list[Job]:
    """A gene starts beside each peak, and a tenth of the genes go up."""
    peaks = narrow_peaks(folder / "peaks", places.chrom, places.summit)
    names, is_up = [f"G{number}" for number in places.index], places.index % 10 == 0
    bed = {"chrom": places.chrom, "start": places.summit + 100, "end": places.summit + 900, "name": names}
    genes = write_table(folder / "genes.bed", bed | {"score": 0, "strand": "+"}, header=False)
    changes = np.random.default_rng(0).normal(3.0 * is_up, 0.2)
    columns = {"gene": names, "log2FoldChange": changes, "padj": np.where(is_up, 1e-5, 0.8)}
    expression = write_table(folder / "expression.tsv", columns)
    inputs = "--annotation", genes, "--expression", expression
    return [
        Job(("annotate", "--peaks", peaks, *inputs), partial(sitesift.annotate, peaks, genes, expression=expression)),
        Job(("promoters", *inputs, "--genome", genome), partial(sitesift.promoters, expression, genes, genome=genome)),
    ]


def other_jobs(folder: Path, size: int) -> list[Job]:
    """For size / 20 motifs, size / 50 experiments, and a network of `size` proteins with ten edges each."""
    random, library = np.random.default_rng(0), sitesift.jaspar()
    with (queries := folder / "queries").open("w") as file:
        write_jaspar(library[: size // 20], file)

    stored = pd.read_csv(STORED_AUCS, sep="\t").assign(n_regions=500)
    tables = (stored.assign(dataset=number, matched_auc=random.random(len(stored))) for number in range(size // 50))
    pd.concat(tables).to_csv(aucs := folder / "aucs.tsv", sep="\t", index=False)

    known = sorted({motif.name for motif in library if motif.name.isupper() and ":" not in motif.name})
    (factors := folder / "factors").write_text("\n".join(random.choice(known, 50, replace=False)))
    proteins = [*known, *(f"N{number}" for number in range(size - len(known)))]
    weights = np.arange(1, size + 1) ** -0.6  # so that there are hubs
    sources, targets = (random.choice(random.permutation(proteins), 10 * size, p=weights / weights.sum()) for _ in "st")
    network = write_table(folder / "network", {"source": sources, "sign": 1, "target": targets}, header=False)
    return [
        Job(("compare", "--query", queries), partial(sitesift.compare, queries, library)),
        Job(("auc-summary", aucs), partial(sitesift.auc_summary, [aucs])),
        Job(("regulators", "--factors", factors, "--network", network), partial(sitesift.regulators, factors, network)),
    ]


def jobs(folder: Path, letters: np.ndarray, size: int) -> list[Job]:
    folder.mkdir(parents=True)
    genome = fasta(folder / "chr.fa", with_sites(windows(letters, size, STRETCH)).reshape(CHROMOSOMES, -1))
    chromosomes, rows = np.divmod(np.arange(size), size // CHROMOSOMES)
    places = pd.DataFrame(
        {"chrom": [f"chr{number}" for number in chromosomes], "summit": rows * STRETCH + STRETCH // 2}
    )
    return [*peak_jobs(folder, genome, places), *gene_jobs(folder, genome, places), *other_jobs(folder, size)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new one, for the inputs; scripts/galaxy/time_jobs.py takes it too")
    parser.add_argument("--genome", type=Path, help="real DNA to put the peaks in; by default it is simulated")
    arguments = parser.parse_args()
    folder, letters = arguments.folder, dna(arguments.genome)
    print("| Tool | Small: API | Command | Large: API | Command | Memory |\n|---|---|---|---|---|---|")
    for pair in zip(jobs(folder / "small", letters, SMALL), jobs(folder / "large", letters, LARGE), strict=True):
        tool, figures = str(pair[0].command[0]), []
        pair[0].call()
        for job in pair:
            cost = run_cold(*job.command, "--out", folder / tool)
            figures += [timed(job.call, clock=perf_counter)[0], cost.seconds]
        print(f"| `{tool}` |", *(f"{one:.1f} |" for one in figures), f"{cost.megabytes:,.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
