"""Time and memory at the usual size and ten times it, on hard inputs, and on a 3 Gb genome.

scale.py FOLDER [TASK...] [--genome FILE]; FOLDER needs 5 GB for the genome.
"""

import argparse
import shutil
import struct
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import peers
from workloads import dna, fasta, narrow_peaks, run, run_cold, windows, with_sites
from xopen import xopen

import sitesift
from sitesift import Motif, MotifLibrary
from sitesift.enrichment.affinity import AffinityModels
from sitesift.formats.motifs import write_jaspar

ROOT = Path(__file__).parents[1]
CHROMOSOMES, CHROMOSOME_BASES, LINE = 12, 250_000_000, 50
PEAKS, STRETCH, SPACING = 20_000, 2000, 125_000
random = np.random.default_rng(0)


def show(label: str, *costs: tuple[float, float]) -> None:
    growth = f" {costs[1][0] / costs[0][0]:.1f} |" if len(costs) == 2 else ""
    print(
        f"| {label} |", *(f"{seconds:.1f} s, {megabytes:,.0f} MB |" for seconds, megabytes in costs), growth, flush=True
    )


def tool(folder: Path, *words: object) -> tuple[float, float]:
    return run(*words, "--out", folder / str(words[0]))


def write_genome(folder: Path, chromosomes: int, bases: int, stretches: np.ndarray | None = None) -> Path:
    """genome.fa with its index, and genome.2bit. Both are random but for evenly spaced `stretches`."""
    names = [f"chr{number + 1:02}" for number in range(chromosomes)]
    record = 16 + bases // 4
    with (folder / "genome.fa").open("wb") as plain, (folder / "genome.2bit").open("wb") as packed:
        packed.write(struct.pack("<4I", 0x1A412743, 0, chromosomes, 0))
        for number, name in enumerate(names):
            packed.write(struct.pack("<B5sI", 5, name.encode(), 16 + 10 * chromosomes + number * record))
        index = ""
        for number, name in enumerate(names):
            plain.write(f">{name}\n".encode())
            index += f"{name}\t{bases}\t{plain.tell()}\t{LINE}\t{LINE + 1}\n"
            quads = random.integers(256, size=bases // 4, dtype=np.uint8)
            if stretches is not None:
                own = np.array([2, 1, 3, 0])[stretches[number::chromosomes]]  # in 2bit's codes
                own = own.reshape(len(own), -1, 4) @ [64, 16, 4, 1]
                quads.reshape(-1, SPACING // 4)[: len(own), : own.shape[1]] = own
            packed.write(struct.pack("<4I", bases, 0, 0, 0) + quads.tobytes())
            words = np.frombuffer(b"TCAG", np.uint8)[np.arange(256)[:, None] >> [6, 4, 2, 0] & 3].copy().view(np.uint32)
            lines = words.ravel()[quads].view(np.uint8).reshape(-1, LINE)
            plain.write(np.pad(lines, ((0, 0), (0, 1)), constant_values=ord("\n")).data)
    (folder / "genome.fa.fai").write_text(index)
    return folder / "genome.fa"


def write_peaks(path: Path, count: int, chromosomes: int, bases: int) -> Path:
    chroms = (f"chr{number + 1:02}" for number in random.integers(chromosomes, size=count))
    return narrow_peaks(path, chroms, random.integers(2000, bases - 2000, count))


def write_motifs(path: Path, count: int) -> Path:
    """JASPAR matrices with their positions permuted, so that few are alike."""
    real = sitesift.jaspar()
    drawn = (random.permutation(real[index].frequencies) for index in random.integers(len(real), size=count))
    with path.open("w") as file:
        write_jaspar(MotifLibrary(tuple(Motif.from_counts(f"M{at}", rows) for at, rows in enumerate(drawn))), file)
    return path


def dialects(folder: Path) -> None:
    subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "tests/formats/test_dialects.py", "-k", "as_expected"],
        cwd=ROOT,
        check=True,
    )


def genome(folder: Path, real: Path | None) -> None:
    """The commonest job: Site enrichment of 20,000 peaks, each in its own stretch of `real` DNA, with sites added."""
    stretches = with_sites(windows(dna(real), PEAKS, STRETCH))
    reference = folder / "reference"
    reference.mkdir()
    plain = write_genome(reference, CHROMOSOMES, CHROMOSOME_BASES, stretches)
    with plain.open("rb") as source, xopen(reference / "genome.fa.gz", "wb", compresslevel=1) as target:
        shutil.copyfileobj(source, target)
    before = sorted(reference.iterdir())
    rows, chromosomes = np.divmod(np.arange(PEAKS), CHROMOSOMES)
    chroms = (f"chr{number + 1:02}" for number in chromosomes)
    peaks = narrow_peaks(folder / "peaks", chroms, rows * SPACING + STRETCH // 2)

    library = AffinityModels.of(list(sitesift.jaspar()), 1e-3)
    with_controls = np.vstack([stretches[:, 900:1100], stretches[:, 300:500]])
    print(f"| lightmotif | {peers.lightmotif_hits(with_controls, library.models, library.floors)[0]:.1f} s |")
    for name in ("genome.2bit", "genome.fa", "genome.fa.gz"):
        job = "enrich", "--yes", peaks, "--genome", reference / name, "--out", folder / "out"
        for threads in (1, 2):
            show(f"{name}, {threads} threads", min(run_cold(*job, "--threads", threads) for _ in range(2)))
    assert sorted(reference.iterdir()) == before, "something was written beside the genome"
    shutil.rmtree(reference)


def growth(folder: Path) -> None:
    reference, letters, jobs = write_genome(folder, 4, 100_000_000), dna(None, 70_000_000), {}
    for size in (1, 10):
        own = folder / f"size{size}"
        own.mkdir()
        peaks, others = (write_peaks(own / name, 20_000 * size, 4, 100_000_000) for name in ("peaks", "others"))
        regions, motifs = ("--peaks", peaks, "--genome", reference), write_motifs(own / "motifs", 1000 * size)
        rows = windows(letters, 6000 * size, 1100)
        yes, no = fasta(own / "yes", rows[: 1000 * size]), fasta(own / "no", rows[1000 * size :])
        few = folder / "size1"
        genes = [
            (f"chr{at % 4 + 1:02}", 2000 + 1500 * at, 2400 + 1500 * at, f"G{at}", 0, "+-"[at % 2])
            for at in range(6000 * size)
        ]
        pd.DataFrame(genes).to_csv(own / "genes", sep="\t", header=False, index=False)
        (own / "list").write_text("".join(f"G{at}\n" for at in range(1000 * size)))
        stored = pd.read_csv(ROOT / "test-data/stored/aucs_v1.tsv", sep="\t").assign(n_regions=500)
        tables = (stored.assign(dataset=at, matched_auc=random.random(len(stored))) for at in range(300 * size))
        pd.concat(tables).to_csv(own / "aucs", sep="\t", index=False)
        for label, words in {
            "roc, 20,000 peaks": ("roc", *regions, "--motif", "MA0139.2"),
            "locations, 20,000 peaks": ("locations", *regions, "--motif", "MA0139.2"),
            "cotf, 20,000 peaks": ("cotf", *regions),
            "search, 20,000 peaks": ("search", *regions),
            "enrich, 20,000 peaks": ("enrich", "--yes", peaks, "--genome", reference),
            "peak-finders, 20,000 peaks": (
                "peak-finders",
                "--first",
                peaks,
                "--second",
                others,
                *regions[2:],
                "--motif",
                "CTCF",
            ),
            "promoters, 6,000 genes": (
                "promoters",
                "--genes",
                own / "list",
                "--annotation",
                own / "genes",
                *regions[2:],
            ),
            "enrich, 6,000 promoters": ("enrich", "--yes", yes, "--no", no),
            "enrich, 1,000 motifs": ("enrich", "--yes", few / "yes", "--no", few / "no", "--motifs", motifs),
            "cotf, 1,000 motifs": ("cotf", "--sequences", few / "no", "--motifs", motifs),
            "search, 1,000 motifs": ("search", "--sequences", few / "yes", "--motifs", motifs),
            "auc-summary, 900 sets": ("auc-summary", own / "aucs"),
        }.items():
            jobs.setdefault(label, []).append(words)
    for label, sizes in jobs.items():
        show(label, *(tool(folder, *words) for words in sizes))


def low_complexity(folder: Path) -> None:
    ordinary = windows(dna(None, 2 * 10**6), 2000, 1000)
    noise, flat = random.random(ordinary.shape), folder / "flat"
    flat.write_text(">flat\n" + "".join(f"{letter} {' 1' * 12}\n" for letter in "ACGT"))
    inputs = {
        "ordinary": (ordinary, ()),
        "poly-A": (np.where(noise < 0.98, 0, ordinary), ()),
        "CpG islands": (np.where(noise < 0.7, np.tile([1, 2], 500), ordinary), ()),
        "a flat motif": (ordinary, ("--motifs", flat)),
    }
    for label, (rows, motifs) in inputs.items():
        path, one = fasta(folder / "low.fa", rows.astype(np.uint8)), motifs or ("--motif", "ZNF384", "--motif", "NRF1")
        jobs = [
            ("roc", "--sequences", path, *one),
            ("locations", "--sequences", path, *one),
            ("enrich", "--yes", path, *motifs),
        ]
        for words in (*jobs, ("cotf", "--sequences", path, *motifs), ("search", "--sequences", path, *motifs)):
            show(f"{words[0]}, {label}", tool(folder, *words))


def same(folder: Path) -> None:
    """The demo's jobs on 1 and 2 threads, twice, and with the rows of their inputs shuffled."""
    subprocess.run([sys.executable, "-m", "pytest", "-q", "-k", "same_bytes or change_nothing"], cwd=ROOT, check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("tasks", nargs="*", help="dialects, genome, growth, low-complexity or same")
    parser.add_argument("--genome", type=Path, help="real DNA for the commonest job; by default it is simulated")
    arguments = parser.parse_args()
    tasks = {"dialects": dialects, "genome": partial(genome, real=arguments.genome), "growth": growth}
    tasks |= {"low-complexity": low_complexity, "same": same}
    for name in arguments.tasks or tasks:
        (scratch := arguments.folder / name).mkdir(parents=True)
        tasks[name](scratch)
