"""Time and memory at the usual size and ten times it, on hard inputs, and on a 3 Gb genome. All inputs are generated.

scale.py FOLDER [dialects] [genome] [growth] [low-complexity] [network] [same]; FOLDER needs 10 GB for the genome.
"""

import gzip
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from workloads import dna, fasta, measure, run, windows

import sitesift
from sitesift import Motif, MotifLibrary
from sitesift.formats.motifs import write_jaspar

ROOT = Path(__file__).parents[1]
CHROMOSOMES, CHROMOSOME_BASES, LINE = 12, 250_000_000, 50
CUT = "import sys, sitesift as s, sitesift.regions.windows as w; "
CUT += "assert len(w.region_sequences([s.read_peaks(sys.argv[1])], s.open_genome(sys.argv[2]), 200)[0]) > 49_990"
random = np.random.default_rng(0)


def show(label: str, *costs: tuple[float, float]) -> None:
    growth = f" {costs[1][0] / costs[0][0]:.1f} |" if len(costs) == 2 else ""
    print(
        f"| {label} |", *(f"{seconds:.1f} s, {megabytes:,.0f} MB |" for seconds, megabytes in costs), growth, flush=True
    )


def tool(folder: Path, *words: object) -> tuple[float, float]:
    return run(*words, "--out", folder / "out")


def write_genome(folder: Path, chromosomes: int, bases: int) -> Path:
    """genome.fa with its index, and genome.2bit."""
    names = [f"chr{number + 1:02}" for number in range(chromosomes)]
    record = 16 + bases // 4
    with (folder / "genome.fa").open("wb") as plain, (folder / "genome.2bit").open("wb") as packed:
        packed.write(struct.pack("<4I", 0x1A412743, 0, chromosomes, 0))
        for number, name in enumerate(names):
            packed.write(struct.pack("<B5sI", 5, name.encode(), 16 + 10 * chromosomes + number * record))
        index = ""
        for name in names:
            plain.write(f">{name}\n".encode())
            index += f"{name}\t{bases}\t{plain.tell()}\t{LINE}\t{LINE + 1}\n"
            quads = random.integers(256, size=bases // 4, dtype=np.uint8)
            packed.write(struct.pack("<4I", bases, 0, 0, 0) + quads.tobytes())
            words = np.frombuffer(b"TCAG", np.uint8)[np.arange(256)[:, None] >> [6, 4, 2, 0] & 3].copy().view(np.uint32)
            lines = words.ravel()[quads].view(np.uint8).reshape(-1, LINE)
            plain.write(np.pad(lines, ((0, 0), (0, 1)), constant_values=ord("\n")).data)
    (folder / "genome.fa.fai").write_text(index)
    return folder / "genome.fa"


def write_peaks(path: Path, count: int, chromosomes: int, bases: int) -> Path:
    places = zip(random.integers(chromosomes, size=count) + 1, random.integers(2000, bases - 2000, count), strict=True)
    path.write_text("".join(f"chr{c:02}\t{at}\t{at + 300}\t.\t0\t.\t{at % 97}\t-1\t-1\t150\n" for c, at in places))
    return path


def write_motifs(path: Path, count: int) -> Path:
    """JASPAR matrices with their positions permuted, so that few are alike."""
    real = sitesift.jaspar()
    drawn = (random.permutation(real[index].frequencies) for index in random.integers(len(real), size=count))
    with path.open("w") as file:
        write_jaspar(MotifLibrary(tuple(Motif.from_counts(f"M{at}", rows) for at, rows in enumerate(drawn))), file)
    return path


def dialects(folder: Path) -> None:
    subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "tests/test_dialects.py", "-k", "as_expected"], cwd=ROOT, check=True
    )


def genome(folder: Path) -> None:
    reference = folder / "reference"
    reference.mkdir()
    plain = write_genome(reference, CHROMOSOMES, CHROMOSOME_BASES)
    (reference / "unindexed.fa").hardlink_to(plain)
    with plain.open("rb") as source, gzip.open(reference / "genome.fa.gz", "wb", compresslevel=1) as target:
        target.writelines(iter(lambda: source.read(1 << 24), b""))
    reference.chmod(0o555)
    before, peaks = sorted(reference.iterdir()), write_peaks(folder / "peaks", 50_000, CHROMOSOMES, CHROMOSOME_BASES)
    for name in ("genome.fa", "genome.2bit", "unindexed.fa", "genome.fa.gz"):
        show(f"50,000 windows from {name}", measure("-c", CUT, peaks, reference / name))
    motifs = write_motifs(folder / "motifs", 20)
    for name in ("genome.2bit", "genome.fa.gz"):
        show(f"search of {name}, 20 motifs", tool(folder, "search", "--genome", reference / name, "--motifs", motifs))
    assert sorted(reference.iterdir()) == before, "something was written beside the genome"
    reference.chmod(0o755)


def growth(folder: Path) -> None:
    reference, letters, jobs = write_genome(folder, 4, 100_000_000), dna(None), {}
    for size in (1, 10):
        own = folder / f"size{size}"
        own.mkdir()
        peaks, others = (write_peaks(own / name, 20_000 * size, 4, 100_000_000) for name in ("peaks", "others"))
        regions, motifs = ("--peaks", peaks, "--genome", reference), write_motifs(own / "motifs", 1000 * size)
        yes, no = (
            fasta(own / name, windows(letters, count * size, 1100, count))
            for name, count in (("yes", 1000), ("no", 5000))
        )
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
    ordinary = windows(dna(None, 10**6), 2000, 1000)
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


def network(folder: Path) -> None:
    factors = sorted({motif.name for motif in sitesift.jaspar() if motif.name.isupper() and ":" not in motif.name})
    (folder / "factors").write_text("\n".join(random.choice(factors, 100, replace=False)))
    costs = []
    for nodes, edges in ((2000, 50_000), (20_000, 500_000)):
        names, weights = (
            np.array([*factors, *(f"N{at}" for at in range(nodes - len(factors)))]),
            np.arange(1, nodes + 1) ** -0.6,
        )
        sources, targets = (
            random.choice(random.permutation(names), edges, p=weights / weights.sum()) for _ in range(2)
        )
        (folder / "network").write_text("".join(f"{a}\t1\t{b}\n" for a, b in zip(sources, targets, strict=True)))
        costs.append(tool(folder, "regulators", "--factors", folder / "factors", "--network", folder / "network"))
    show("regulators, 2,000 nodes and 50,000 edges", *costs)


def same(folder: Path) -> None:
    """The demo's jobs on 1 and 2 threads, twice, and with the rows of their inputs shuffled."""
    subprocess.run([sys.executable, "-m", "pytest", "-q", "-k", "same_bytes or change_nothing"], cwd=ROOT, check=True)


if __name__ == "__main__":
    tasks = {
        task.__name__.replace("_", "-"): task for task in (dialects, genome, growth, low_complexity, network, same)
    }
    for name in sys.argv[2:] or tasks:
        (scratch := Path(sys.argv[1]) / name).mkdir(parents=True)
        tasks[name](scratch)
