"""Motif discovery on real data: accuracy, false motifs, and speed against lightmotif's bare scan.

DATA holds truth.tsv, with a row for each experiment, the sequence files that it names, motifs/lookalikes.tsv, and the
genomes human/hg19_chr20.fa.gz and yeast/sacCer3.fa.gz.
"""

import argparse
import resource
import tempfile
from collections.abc import Callable
from pathlib import Path
from zlib import crc32

import numpy as np
import pandas as pd
from workloads import dna, fasta, run

import sitesift
from sitesift import Motif, MotifLibrary, SequenceSet
from sitesift.enrichment.affinity import AffinityModels
from sitesift.motifs.lookalikes import SIMILARITY
from sitesift.motifs.similarity import Targets
from sitesift.stats.roc import RocCurve

GENOMES = {"human": "human/hg19_chr20.fa.gz", "yeast": "yeast/sacCer3.fa.gz"}
LIBRARY = sitesift.jaspar()
OWN = 0.8  # the similarity from which a motif counts as the factor's own
UNBOUND_SIZES = (30, 100, 300, 500, 1000)


def experiments(data: Path, folder: str) -> pd.DataFrame:
    truth = pd.read_csv(data / "truth.tsv", sep="\t", keep_default_na=False)
    return truth[truth.file.str.startswith(folder)]


def random_windows(letters: np.ndarray, count: int, seed: int) -> np.ndarray:
    """Windows of 200 bp that do not overlap, on a grid that depends on the seed."""
    random = np.random.default_rng(seed)
    starts = random.choice(np.arange(random.integers(400), len(letters) - 200, 400), count, replace=False)
    return letters[starts[:, None] + np.arange(200)]


def first_motif(yes: np.ndarray, no: np.ndarray | None = None) -> Motif | None:
    control = None if no is None else SequenceSet.from_letters(no)
    return next(iter(sitesift.discover(SequenceSet.from_letters(yes), control, LIBRARY).motifs), None)


def likeness(found: Motif | None, own: MotifLibrary) -> float:
    return Targets(own.motifs).align(found).similarity.max() if found else 0.0


def auc(motif: Motif | None, yes: np.ndarray, no: np.ndarray) -> float:
    """Of each sequence's odds, summed over both strands. Without a motif it is 0.5."""
    if motif is None:
        return 0.5

    def odds(rows: np.ndarray) -> np.ndarray:
        words = np.lib.stride_tricks.sliding_window_view(rows.clip(max=3), motif.width, axis=1)
        strands = (motif.frequencies + 0.01, motif.frequencies[::-1, ::-1] + 0.01)
        return sum(one[np.arange(motif.width), words].prod(axis=2).sum(axis=1) for one in strands)

    return RocCurve.of(odds(yes), odds(no)).auc


def accuracy(data: Path) -> None:
    """Half of each experiment's peaks give the motif, alone or 100 among 400 flanks; the other half tests it."""
    lookalikes = pd.read_csv(data / "motifs/lookalikes.tsv", sep="\t", index_col="motif_id").lookalikes
    control = random_windows(dna(data / GENOMES["human"]), 5000, seed=0)
    rows = []
    for row in experiments(data, "human").query("wide_file != ''").itertuples():
        own = sitesift.select_motifs(LIBRARY, lookalikes[row.jaspar_id].split(","))
        wide = sitesift.read_sequences(data / row.wide_file).rows(2000)
        wide = np.random.default_rng(crc32(Path(row.file).name.removesuffix(".fa.gz").encode())).permutation(wide)
        train, test = wide[::2], wide[1::2]
        flanks = np.stack([train[:, :200], train[:, 1800:]], axis=1).reshape(-1, 200)
        forms = {"plain": train[:, 900:1100], "diluted": np.vstack([train[:100, 900:1100], flanks[:400]])}
        unseen = test[:, 900:1100], np.vstack([test[:, 400:600], test[:, 1400:1600]])
        for form, yes in forms.items():
            for against, no in (("sequences alone", None), ("5,000 random windows", control)):
                found = first_motif(yes, no)
                rows.append((against, form, found is not None, likeness(found, own) >= OWN, auc(found, *unseen)))
    table = pd.DataFrame(rows, columns=["against", "form", "any", "own", "auc"])
    print(table.groupby(["against", "form"]).agg({"any": "sum", "own": "sum", "auc": "mean"}).round(3))


def yeast(data: Path) -> None:
    fungi = sitesift.jaspar("fungi")
    similarities = {}
    for row in experiments(data, "yeast").itertuples():
        found = first_motif(sitesift.read_sequences(data / row.file).rows(200))
        similarities[row.tf] = likeness(found, sitesift.select_motifs(fungi, [row.jaspar_id]))
    print(pd.Series(similarities).sort_values().round(2).to_string())
    print(f"A look-alike of the own motif is first in {sum(one >= SIMILARITY for one in similarities.values())} sets")


def unbound(data: Path) -> None:
    calls: dict[str, list[bool]] = {"alone": [], "with a control": []}
    for genome in GENOMES.values():
        letters = dna(data / genome)
        for seed, size in enumerate(UNBOUND_SIZES * 6, 1):
            yes, no = np.split(random_windows(letters, size + 2000, seed), [size])
            calls["alone"].append(first_motif(yes) is not None)
            calls["with a control"].append(first_motif(yes, no) is not None)
    for form, called in calls.items():
        print(f"Unbound DNA {form}: a motif in {sum(called)} of {len(called)} runs")


def halves(data: Path) -> None:
    """Two random parts of one experiment hold the same motifs, so none tells them apart."""
    called: dict[str, list[bool]] = {"Half": [], "A sixth": []}
    for file in experiments(data, "human").file:
        peaks = np.random.default_rng(0).permutation(sitesift.read_sequences(data / file).rows(200))[:600]
        for part, step in zip(called, (2, 6), strict=True):
            called[part].append(first_motif(peaks[::step], np.delete(peaks, np.s_[::step], axis=0)) is not None)
    for part, runs in called.items():
        print(f"{part} of the peaks against the rest: a motif in {sum(runs)} of {len(runs)} runs")


def speed(data: Path) -> None:
    """Five motifs in 10,000 peaks, as a whole command. For ten times that, the peaks are joined by genomic windows."""
    from peers import lightmotif_hits

    peaks = np.vstack([sitesift.read_sequences(data / file).rows(200) for file in experiments(data, "human").file])
    peaks = np.random.default_rng(0).permutation(peaks)
    filling = random_windows(dna(data / GENOMES["human"]), 100_000 - len(peaks), seed=0)
    library = AffinityModels.of(LIBRARY.motifs, 1e-3)
    peer, _ = lightmotif_hits(peaks[:10_000], library.models, library.floors)
    with tempfile.TemporaryDirectory() as folder:
        for label, rows in (("warm-up", peaks[:500]), ("D1", peaks[:10_000]), ("10 x D1", np.vstack([peaks, filling]))):
            path = fasta(Path(folder, "peaks.fa"), rows)
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            cost = run("discover", "--yes", path, "--count", 5, "--out", Path(folder, "out"))
            seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
            print(f"{label}: {seconds:.1f} s of CPU, {seconds / peer:.1f} x lightmotif, {cost.megabytes:.0f} MB")


TASKS: dict[str, Callable[[Path], None]] = {task.__name__: task for task in (accuracy, yeast, unbound, halves, speed)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--task", choices=list(TASKS), action="append", help="Repeatable; by default all.")
    arguments = parser.parse_args()
    for name in arguments.task or TASKS:
        TASKS[name](arguments.data)
