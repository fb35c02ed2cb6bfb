"""The scan engine beside lightmotif, in one run, compiled. Times are CPU seconds on one thread.

For AVX2 alone, run with NUMBA_CPU_NAME=haswell NUMBA_CPU_FEATURES=+avx2,+bmi,+bmi2,+lzcnt,+popcnt.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import peers
from workloads import P_VALUES, SHAPES, SHUFFLES, dna, library, timed, windows

from sitesift import SequenceSet, SiteModel, best_sites, site_model
from sitesift.analyses.cotf.profiles import DistanceBins
from sitesift.core.work import in_threads
from sitesift.enrichment.affinity import AffinityModels
from sitesift.scan.engine import TOLERANCE, Hits, Target, scan
from sitesift.scan.models import DEFAULT_MODELS
from sitesift.scan.shuffles import shuffler
from sitesift.scan.tallies import Cells


def best_with_shuffles(rows: np.ndarray, models: list[SiteModel], threads: int) -> np.ndarray:
    """W1. The shuffles are of letters, as the peer's are."""
    sequences = SequenceSet.from_rows(rows)
    shuffled = shuffler(sequences, "letter", 0)
    in_threads(lambda replicate: best_sites(shuffled(replicate), models).scores.size, range(SHUFFLES), threads)
    return best_sites(sequences, models, threads).scores[0]


def library_scan(name: str, rows: np.ndarray, motifs: AffinityModels, threads: int) -> None:
    """W2 and W3 order their scores by counting them, as the tools do; W4 keeps its hits."""
    count, length = rows.shape
    cells = (
        DistanceBins.of(SequenceSet.from_rows(rows), 1000, 25, 0).cells
        if name == "W2"
        else Cells(1, np.zeros(count, int))
    )

    def use(indices: np.ndarray, batches: Iterator[Hits]) -> object:
        if name == "W4":
            return [(hits.places.copy(), hits.scores.copy()) for hits in batches]
        tally = motifs.take(indices).levels().tally(batches, counted=cells, tops_of=count if name == "W3" else 0)
        return tally.histogram.sum(), tally.tops.max(initial=0)

    scan(Target.of(SequenceSet.from_rows(rows)), motifs.models, motifs.floors, use, threads)


def strand_hits(rows: np.ndarray, motifs: AffinityModels) -> int:
    def count(indices: np.ndarray, batches: Iterator[Hits]) -> int:
        return sum((hits.scores >= motifs.floors[indices][hits.places[:, 2:]] - TOLERANCE).sum() for hits in batches)

    return sum(scan(Target.of(SequenceSet.from_rows(rows)), motifs.models, motifs.floors, count))


def show(name: str, peer: float, work: Callable[[int], object]) -> None:
    ours = timed(partial(work, 1), repeats=2)[0]
    two = timed(partial(work, 2), 2, time.perf_counter)[0]
    print(f"| {name} | {peer:.2f} s | {ours:.2f} s | {peer / ours:.1f} | {ours / two:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--genome", type=Path, help="real DNA to scan; by default it is simulated")
    parser.add_argument("--motifs", type=Path, help="by default JASPAR CORE vertebrates")
    arguments = parser.parse_args()
    letters, motifs = dna(arguments.genome), list(library(arguments.motifs))
    print("| Workload | lightmotif | sitesift | Ratio | Gain from 2 threads |\n|---|---|---|---|---|")

    rows, by_width = windows(letters, *SHAPES["W1"]), sorted(motifs, key=lambda motif: motif.width)
    for chosen in (
        [by_width[len(motifs) // 2]],
        [motifs[at] for at in np.linspace(0, len(motifs) - 1, 102, dtype=int)],
    ):
        models = [site_model(motif, kind) for motif in chosen for kind in DEFAULT_MODELS]
        peer, scores = peers.lightmotif_best(rows, models)
        assert np.allclose(scores, best_with_shuffles(rows, models[:1], 1), atol=1e-4), "the peer's scores differ"
        show(f"W1, {len(chosen)} motif{'s' * (len(chosen) > 1)}", peer, partial(best_with_shuffles, rows, models))

    for name, p_value in P_VALUES.items():
        rows, scored = windows(letters, *SHAPES[name]), AffinityModels.of(motifs, p_value)
        peer, hits = peers.lightmotif_hits(rows, scored.models, scored.floors)
        ours = strand_hits(rows, scored.take(peers.sample(scored.models)))
        assert abs(hits - ours) < 0.01 * ours, f"the peer finds {hits} hits, and we find {ours}"
        show(name, peer, partial(library_scan, name, rows, scored))


if __name__ == "__main__":
    main()
