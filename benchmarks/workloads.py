"""The benchmarks' inputs, from a genome of your choice or simulated, and their stopwatches."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import sitesift
from sitesift import MotifLibrary, SequenceSet
from sitesift.core.sequences import UNKNOWN
from sitesift.formats.fasta import write_fasta

SHAPES = {"W1": (20_000, 200), "W2": (20_000, 2000), "W3": (6000, 1100), "W4": (1, 10_000_000)}
P_VALUES = {"W2": 1e-3, "W3": 1e-3, "W4": 1e-4}
SHUFFLES = 10
# CTCF, CEBPA, HNF4A and FOXA1: the share of the peaks with a site, and its greatest distance from the summit
PLANTED = {"MA0139.2": (0.05, 60), "MA0102.5": (0.2, 60), "MA0114.5": (0.2, 60), "MA0148.5": (0.6, 25)}


def dna(genome: Path | None, bases: int = 55_000_000) -> np.ndarray:
    """The genome's first bases without N, or random ones of 41% GC."""
    if genome is None:
        return np.random.default_rng(0).choice(4, bases, p=[0.295, 0.205, 0.205, 0.295]).astype(np.uint8)
    parts: list[np.ndarray] = []
    for chromosome in sitesift.open_genome(genome):
        letters = chromosome.read(0, chromosome.length)
        parts.append(letters[letters != UNKNOWN])
        if sum(map(len, parts)) >= bases:
            break
    return np.concatenate(parts)[:bases]


def windows(letters: np.ndarray, count: int, length: int, seed: int = 0) -> np.ndarray:
    """[sequence, position] from random places. None overlap, as the tools would drop copies and so do less work."""
    pieces = letters[: len(letters) // length * length].reshape(-1, length)
    return pieces[np.random.default_rng(seed).choice(len(pieces), count, replace=False)]


def with_sites(rows: np.ndarray) -> np.ndarray:
    """Rows like the peaks of a liver factor: with sites of it and of three partners near their middles."""
    random, planted = np.random.default_rng(1), rows.copy()
    for name, (share, spread) in PLANTED.items():
        frequencies = sitesift.jaspar()[name].frequencies
        chosen = np.flatnonzero(random.random(len(rows)) < share)
        starts = (rows.shape[1] - len(frequencies)) // 2 + random.integers(-spread, spread, len(chosen))
        for position, column in enumerate(frequencies):
            planted[chosen, starts + position] = random.choice(4, len(chosen), p=column / column.sum())
    return planted


def library(motifs: Path | None) -> MotifLibrary:
    return sitesift.read_motifs(motifs) if motifs else sitesift.jaspar()


def fasta(path: Path, rows: np.ndarray) -> Path:
    with path.open("w") as file:
        write_fasta(SequenceSet.from_letters(rows, (f"{path.stem}{number}" for number in range(len(rows)))), file)
    return path


def narrow_peaks(path: Path, chroms: Iterable[str], summits: Iterable[int]) -> Path:
    places = zip(chroms, summits, strict=True)
    lines = (f"{chrom}\t{at - 150}\t{at + 150}\t.\t0\t.\t{at % 97}\t-1\t-1\t150\n" for chrom, at in places)
    path.write_text("".join(lines))
    return path


def timed(
    work: Callable[[], Any], repeats: int = 1, clock: Callable[[], float] = time.process_time
) -> tuple[float, Any]:
    """The least time of some runs, and the result."""
    times = []
    for _ in range(repeats):
        start = clock()
        result = work()
        times.append(clock() - start)
    return min(times), result


class Cost(NamedTuple):
    seconds: float
    megabytes: float


# A child inherits its parent's peak memory, so a small go-between starts the command and reports on it.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def measure(*command: object, **environment: str) -> Cost:
    """The wall time and peak memory of a Python process with these arguments."""
    words = [sys.executable, "-c", _MEASURE, sys.executable, *map(str, command)]
    done = subprocess.run(words, env=os.environ | environment, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return Cost(*map(float, done.stdout.split()))


def run(*words: object, **environment: str) -> Cost:
    return measure("-m", "sitesift", *words, **environment)


def run_cold(*words: object) -> Cost:
    """Without a compile cache, as in a Galaxy job."""
    with tempfile.TemporaryDirectory() as cache:
        return run(*words, NUMBA_CACHE_DIR=cache)
