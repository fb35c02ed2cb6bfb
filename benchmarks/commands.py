"""Whole commands as a user runs them, compiled and without a report, beside their peers. Times are wall seconds."""

import argparse
import os
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import peers
from workloads import P_VALUES, SHAPES, dna, fasta, library, run, timed, windows

from sitesift.enrichment.affinity import AffinityModels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--genome", type=Path, help="real DNA to scan; by default it is simulated")
    parser.add_argument("--motifs", type=Path, help="by default JASPAR CORE vertebrates")
    arguments = parser.parse_args()
    os.environ["NUMBA_NUM_THREADS"] = "1"  # for memelite
    letters, motifs = dna(arguments.genome), list(library(arguments.motifs))
    print("| Job | Peer | sitesift | Ratio | Gain from 2 threads | Memory |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)

        def show(job: str, peer: str, peer_seconds: float, *words: object) -> None:
            words += ("--motifs", arguments.motifs) if arguments.motifs else ()
            words += ("--no-report", "--out", folder / str(words[0]))
            one, two = (min(run(*words, "--threads", threads) for _ in range(3)) for threads in (1, 2))
            ours = f"{one.seconds:.1f} s | {peer_seconds / one.seconds:.1f} | {one.seconds / two.seconds:.2f}"
            print(f"| {job} | {peer}, {peer_seconds:.1f} s | {ours} | {one.megabytes:.0f} MB |", flush=True)

        rows = {name: windows(letters, *SHAPES[name]) for name in P_VALUES}
        scored = {name: AffinityModels.of(motifs, p_value) for name, p_value in P_VALUES.items()}
        bare = {
            name: peers.lightmotif_hits(rows[name], scored[name].models, scored[name].floors)[0]
            for name in ("W2", "W3")
        }
        show("cotf, W2", "lightmotif's scan", bare["W2"], "cotf", "--sequences", fasta(folder / "w2.fa", rows["W2"]))
        yes, no = (fasta(folder / name, part) for name, part in zip("yn", np.split(rows["W3"], [1000]), strict=True))
        show("enrich, W3", "lightmotif's scan", bare["W3"], "enrich", "--yes", yes, "--no", no)

        sequence = fasta(folder / "w4.fa", rows["W4"])
        search = partial(peers.memelite_search, models=scored["W4"].models, p_value=P_VALUES["W4"], out=folder / "bed")
        search(fasta(folder / "warm.fa", rows["W4"][:, :1000]))
        show("search, W4", "memelite", timed(partial(search, sequence))[0], "search", "--sequences", sequence)


if __name__ == "__main__":
    main()
