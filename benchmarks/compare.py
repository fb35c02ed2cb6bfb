"""Motif comparison against memelite's Tomtom: first matches, time, and false matches of shuffled queries.

DATA/motifs holds HOCOMOCO's files, and lookalikes.tsv with each JASPAR matrix's `name` and its `lookalikes`.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from memelite import tomtom
from threadpoolctl import threadpool_limits

import sitesift
from sitesift import Motif
from sitesift.motifs.factors import genes_of
from sitesift.motifs.matches import find_matches
from sitesift.stats.multiple import q_values

FILES = ("HOCOMOCOv12_CORE.transfac", "HOCOMOCOv9.meme")
LIBRARY = sitesift.jaspar().motifs
REPEATS = 5

Method = Callable[[Sequence[Motif]], tuple[list[str], np.ndarray]]  # each query's first match and its q-value


def ours(queries: Sequence[Motif]) -> tuple[list[str], np.ndarray]:
    best = find_matches(queries, LIBRARY).drop_duplicates("query")
    return best.motif_id.tolist(), best.q_value.to_numpy()


def peer_p_values(queries: Sequence[Motif]) -> np.ndarray:
    first, second = ([motif.frequencies.T.copy() for motif in motifs] for motifs in (queries, LIBRARY))
    return tomtom(first, second, n_jobs=1)[0].clip(0, 1)


def peer(queries: Sequence[Motif]) -> tuple[list[str], np.ndarray]:
    p_values = peer_p_values(queries)
    return [LIBRARY[index].id for index in p_values.argmin(axis=1)], q_values(p_values.T).min(axis=0)


def cpu_seconds(function: Callable[[Sequence[Motif]], object], queries: Sequence[Motif]) -> float:
    start = time.process_time()
    function(queries)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data / "motifs"
    accepted = defaultdict(set)
    for row in pd.read_csv(folder / "lookalikes.tsv", sep="\t").itertuples():
        accepted[row.name.upper()].update(row.lookalikes.split(","))
    names = {motif.id: motif.name.upper() for motif in LIBRARY}
    random = np.random.default_rng(0)

    print("queries\tmethod\twith_factor\tsame_or_look_alike\tsame_factor\tshuffled\tfalse_matches\tcpu_seconds")
    for file in FILES:
        queries = sitesift.read_motifs(folder / file).motifs
        factors = [(genes_of(motif) or (motif.name,))[0].upper() for motif in queries]
        shuffled = [replace(motif, frequencies=random.permutation(motif.frequencies)) for motif in queries]
        methods: list[tuple[str, Method, Callable[[Sequence[Motif]], object]]] = [
            ("sitesift", ours, ours),
            ("Tomtom", peer, peer_p_values),  # timed without the q-values, which memelite leaves to its users
        ]
        for label, method, timed in methods:
            pairs = [(factor, id) for factor, id in zip(factors, method(queries)[0], strict=True) if factor in accepted]
            alike = np.mean([id in accepted[factor] for factor, id in pairs])
            same = np.mean([names[id] == factor for factor, id in pairs])
            false = (method(shuffled)[1] < 0.05).mean()
            seconds = min(cpu_seconds(timed, queries) for _ in range(REPEATS))
            print(
                f"{file}\t{label}\t{len(pairs)}\t{alike:.3f}\t{same:.3f}\t{len(shuffled)}\t{false:.3f}\t{seconds:.2f}"
            )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
