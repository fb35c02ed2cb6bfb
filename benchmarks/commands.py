"""Whole commands as a user runs them, on one thread, beside their peers in the same run. Times are wall seconds."""

import argparse
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np
import peers
from workloads import P_VALUES, SHAPES, dna, fasta, library, run, timed, windows

from sitesift.enrichment.affinity import AffinityModels

IMPORTS = "import numpy, pandas, scipy.stats, matplotlib, numba"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--genome", type=Path, help="real DNA to scan; by default it is simulated")
    parser.add_argument("--motifs", type=Path, help="by default JASPAR CORE vertebrates")
    parser.add_argument("--roc", nargs=2, metavar=("PEAKS", "MOTIF"), help="also time a ROC job on the genome")
    arguments = parser.parse_args()
    os.environ["NUMBA_NUM_THREADS"] = "1"  # for memelite
    letters, motifs = dna(arguments.genome), list(library(arguments.motifs))
    print("| Job | Peer | Compiled, no report | No compile cache, with report | Memory |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)

        def show(job: str, peer: str, peer_seconds: float, *words: object) -> None:
            words = (*words, *(("--motifs", arguments.motifs) if arguments.motifs else ()), "--out", folder / "out")
            cold = min(run(*words, NUMBA_CACHE_DIR=tempfile.mkdtemp(dir=folder)) for _ in range(2))
            warm = min(run(*words, "--no-report") for _ in range(2))
            figures = (f"{one.seconds:.1f} s, {one.seconds / peer_seconds:.2f} of it" for one in (warm, cold))
            print(
                f"| {job} | {peer}: {peer_seconds:.1f} s | {' | '.join(figures)} | {cold.megabytes:.0f} MB |",
                flush=True,
            )

        rows = {name: windows(letters, *SHAPES[name]) for name in P_VALUES}
        scored = {name: AffinityModels.of(motifs, p_value) for name, p_value in P_VALUES.items()}
        bare = {
            name: peers.lightmotif_hits(rows[name], scored[name].models, scored[name].floors)[0]
            for name in ("W2", "W3")
        }
        show("cotf, W2", "lightmotif's scan", bare["W2"], "cotf", "--sequences", fasta(folder / "w2.fa", rows["W2"]))
        yes, no = (fasta(folder / name, part) for name, part in zip("yn", np.split(rows["W3"], [1000]), strict=True))
        show("enrich, W3", "lightmotif's scan", bare["W3"], "enrich", "--yes", yes, "--no", no)

        sequence, times = fasta(folder / "w4.fa", rows["W4"]), {}
        for name, search in (("MOODS", peers.moods_search), ("memelite", peers.memelite_search)):
            job = partial(search, models=scored["W4"].models, p_value=P_VALUES["W4"], out=folder / "peer.bed")
            job(fasta(folder / "warm.fa", rows["W4"][:, :1000]))
            times[name] = timed(partial(job, sequence))[0]
        fastest, slower = sorted(times, key=times.__getitem__)
        show(
            "search, W4",
            f"{fastest} ({slower} {times[slower]:.0f} s)",
            times[fastest],
            "search",
            "--sequences",
            sequence,
        )

        if arguments.roc:
            imports = timed(lambda: subprocess.run([sys.executable, "-c", IMPORTS], check=True), 5, perf_counter)[0]
            peaks, motif = arguments.roc
            show(
                "roc", "five imports", imports, "roc", "--peaks", peaks, "--genome", arguments.genome, "--motif", motif
            )


if __name__ == "__main__":
    main()
