"""The peers, each called in the fastest way that we know."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import lightmotif
import numpy as np
from workloads import SHUFFLES, timed

from sitesift import SiteModel
from sitesift.core.sequences import decode

SAMPLED = 100  # a peer scans about this many of a library's models, and its time is scaled to all
PIECE = 100_000
JOINED = 800


def _matrices(model: SiteModel) -> list[lightmotif.ScoringMatrix]:
    strands = model.weights, model.weights[::-1, ::-1]
    unknown = {"N": [-np.inf] * model.width}
    return [lightmotif.ScoringMatrix(dict(zip("ACGT", one.T.tolist(), strict=True)) | unknown) for one in strands]


def sample(models: Sequence[SiteModel]) -> np.ndarray:
    """Indices that are spread evenly over the models' widths."""
    step = max(len(models) // SAMPLED, 1)
    return np.argsort([model.width for model in models], kind="stable")[step // 2 :: step]


def lightmotif_hits(rows: np.ndarray, models: Sequence[SiteModel], cutoffs: np.ndarray) -> tuple[float, int]:
    """Seconds to collect all models' hits, by the fastest of three ways, and the sampled models' number of hits."""
    text = "N".join(map(decode, rows))
    chosen = sample(models)
    tasks = [(matrix, cutoffs[index] - 1e-3) for index in chosen for matrix in _matrices(models[index])]
    striping, whole = timed(lambda: lightmotif.stripe(text))
    pieces = [lightmotif.stripe(text[first : first + PIECE]) for first in range(0, len(text), PIECE)]

    def sparse(parts: list[lightmotif.StripedSequence], some: list[tuple[lightmotif.ScoringMatrix, float]]) -> int:
        return sum(
            len(list(lightmotif.scan(matrix, part, threshold=cutoff, block_size=32)))
            for part in parts
            for matrix, cutoff in some
        )

    def dense(some: list[tuple[lightmotif.ScoringMatrix, float]]) -> int:
        return sum(
            len(np.flatnonzero(cutoff <= np.asarray(matrix.calculate(piece)).T))
            for piece in pieces
            for matrix, cutoff in some
        )

    # A piece stays in the CPU's cache while all matrices run on it.
    ways = partial(sparse, [whole]), partial(sparse, pieces), dense
    fastest = min(ways, key=lambda way: timed(lambda: way(tasks[::15]))[0])
    seconds, hits = timed(lambda: fastest(tasks))
    return striping + seconds * len(models) / len(chosen), hits


def lightmotif_best(rows: np.ndarray, models: Sequence[SiteModel]) -> tuple[float, np.ndarray]:
    """Seconds for the best sites in the rows and their letter shuffles, and the first model's scores in the rows."""
    random, length = np.random.default_rng(0), rows.shape[1]
    chosen = models if len(models) <= 3 else [models[index] for index in sample(models)[::4]]

    def replicates() -> list[list[lightmotif.StripedSequence]]:
        sets = [rows, *(random.permuted(rows, axis=1) for _ in range(SHUFFLES))]
        return [[lightmotif.stripe(decode(one[at : at + JOINED])) for at in range(0, len(one), JOINED)] for one in sets]

    def best(pieces: list[lightmotif.StripedSequence], model: SiteModel) -> np.ndarray:
        found, matrices = [], _matrices(model)
        for piece in pieces:
            strands = []
            for matrix in matrices:
                scores = np.asarray(matrix.calculate(piece)).T.reshape(-1, length, 32)[:, : length + 1 - model.width]
                strands.append(np.take_along_axis(scores, scores.argmax(axis=1)[:, None], axis=1)[:, 0])
            found.append(np.maximum(*strands).T.ravel())
        return np.concatenate(found)

    shuffling, sets = timed(replicates)
    seconds, _ = timed(lambda: [best(pieces, model) for pieces in sets for model in chosen])
    return shuffling + seconds * len(models) / len(chosen), best(sets[0], models[0])


def memelite_search(sequence: Path, models: Sequence[SiteModel], p_value: float, out: Path) -> None:
    import pandas as pd
    from memelite import fimo

    found = fimo(
        {model.motif.id: model.motif.frequencies.T.copy() for model in models}, str(sequence), threshold=p_value
    )
    sites = pd.concat(found).sort_values(["sequence_name", "start"])
    sites[["sequence_name", "start", "end", "motif_name", "score", "strand"]].to_csv(
        out, sep="\t", header=False, index=False
    )
