"""The verdicts of ROC curves and of Locations of best sites, on real peaks and on DNA with nothing to find.

The folder holds truth.tsv (the columns peak_file, jaspar_id and signal), the peak files that it names, and the genome.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

import sitesift
from sitesift import Regions
from sitesift.analyses.roc.presence import presence
from sitesift.core.regions import Chromosome
from sitesift.enrichment.contrast import motif_test
from sitesift.regions.controls import compared_sets
from sitesift.regions.windows import region_sequences

LIBRARY = sitesift.jaspar()
QUICK = sitesift.RocOptions(model=("match",), shuffles=2, bootstraps=20)  # none of these bears on the verdict
SHIFT = 5000
MOTIFS_TRIED = 20
REPEAT_MOTIFS = ("ZNF460", "ZNF135", "ZNF384", "PRDM9")  # their sites lie in Alu elements and simple repeats


@dataclass(frozen=True)
class LoadedGenome:
    """One chromosome in memory, so that it is not unpacked anew for each run."""

    name: str
    letters: np.ndarray
    source: str = "genome"
    notices: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[Chromosome]:
        yield Chromosome(self.name, len(self.letters), lambda start, end: self.letters[start:end])


def moved(peaks: Regions, shifts: np.ndarray | int) -> Regions:
    table = peaks.table
    return replace(peaks, table=table.assign(**{name: table[name] + shifts for name in ("start", "end", "summit")}))


def both_forms(peaks: Regions, genome: LoadedGenome) -> dict[str, tuple]:
    [sequences] = region_sequences([peaks], genome, None)
    return {"with a genome": (peaks, genome), "as sequences": (sequences, None)}


def real_and_shifted(truth: pd.DataFrame, genome: LoadedGenome) -> None:
    verdicts: dict[str, Counter] = {}
    for row in truth.itertuples():
        for shift in (0, SHIFT, -SHIFT):
            for form, (regions, given) in both_forms(moved(row.peaks, shift), genome).items():
                verdict = sitesift.roc(regions, row.motif, QUICK, genome=given).verdict
                verdicts.setdefault(f"{'Shifted' if shift else 'Real'} peaks, {form}", Counter())[verdict] += 1
    for condition, counts in verdicts.items():
        print(f"{condition}: {dict(counts)}")


def random_windows(template: Regions, genome: LoadedGenome, seeds: int) -> None:
    """Each motif is judged alone, as in a run of its own; the curves are not needed for that."""
    known = np.flatnonzero(genome.letters[::100] < 4) * 100
    for size in (30, 300, 3000, 20_000):
        verdicts: dict[str, Counter] = {}
        for seed in range(seeds):
            random = np.random.default_rng([size, seed])
            copies = replace(template, table=template.table.iloc[np.zeros(size, int)].reset_index(drop=True))
            summits = np.sort(random.choice(known, size, replace=False)) + random.integers(100, size=size)
            peaks = moved(copies, summits - copies.table.summit)
            motifs = [LIBRARY[index] for index in random.choice(len(LIBRARY), MOTIFS_TRIED, replace=False).tolist()]
            for form, (regions, given) in both_forms(peaks, genome).items():
                sets = compared_sets(regions, None, given, LIBRARY.narrowest, QUICK)
                test = motif_test(sets, seed)
                for motif in (*motifs, *sitesift.select_motifs(LIBRARY, REPEAT_MOTIFS)):
                    verdicts.setdefault(form, Counter())[presence(sets, test, [motif], QUICK).verdict.item()] += 1
        for form, counts in verdicts.items():
            print(f"{size} random windows, {form}: {dict(counts)}", flush=True)


def locations(truth: pd.DataFrame, genome: LoadedGenome) -> None:
    rows = []
    for row in truth.itertuples():
        narrow, wide = (
            sitesift.locations(row.peaks, row.motif, sitesift.LocationsOptions(width=width), genome=genome)
            for width in (200, 1000)
        )
        shifted = sitesift.locations(moved(row.peaks, SHIFT), row.motif, genome=genome)
        figures = {"peaks": Path(row.peak_file).name, "signal": row.signal, "excess": narrow.verdicts[0].excess_share}
        rows.append(figures | {"at_200": narrow.binding, "at_1000": wide.binding, "shifted": shifted.binding})
    table = pd.DataFrame(rows)
    print(table.round(2).to_string(index=False))
    print(f"The same verdict at both widths: {(table.at_200 == table.at_1000).sum()} of {len(table)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", choices=["peaks", "random", "locations"])
    parser.add_argument("--genome", default="human/hg19_chr20.fa.gz", help="within the folder; its first chromosome")
    parser.add_argument("--seeds", type=int, default=4)
    arguments = parser.parse_args()
    chromosomes = sitesift.open_genome(arguments.data / arguments.genome)
    genome = next(LoadedGenome(one.name, one.read(0, one.length)) for one in chromosomes)
    truth = pd.read_csv(arguments.data / "truth.tsv", sep="\t").dropna(subset="peak_file")
    truth = truth[truth.peak_file.str.startswith(Path(arguments.genome).parts[0])]
    truth["peaks"] = pd.Series([sitesift.read_peaks(arguments.data / file) for file in truth.peak_file], truth.index)
    truth["motif"] = truth.jaspar_id.map(lambda id: sitesift.select_motifs(LIBRARY, [id]))
    if arguments.part == "peaks":
        real_and_shifted(truth, genome)
    elif arguments.part == "random":
        random_windows(truth.peaks.iloc[0], genome, arguments.seeds)
    else:
        locations(truth, genome)


if __name__ == "__main__":
    main()
