"""What the published tool gives: each model's best site in every region, and smoothed curves of their positions."""

import numpy as np
import pandas as pd

from sitesift.core.motif import Motif
from sitesift.core.sequences import SequenceSet, decode
from sitesift.regions.windows import region_table
from sitesift.scan.best import BestSites
from sitesift.stats import density

DISTANCE_HALF_WIDTH, SCORE_HALF_WIDTH = 30, 20


def site_table(
    sequences: SequenceSet, usable: np.ndarray, best: BestSites, model: int, motif: Motif, margin: int
) -> pd.DataFrame:
    offsets = best.offsets[model, usable].astype(np.int64)
    minus = best.minus[model, usable]
    origins = sequences.origins[usable]
    summits = sequences.summits[usable]
    places = region_table(sequences).take(usable)
    letters = decode(sequences.words(usable, offsets, minus, motif.width))
    room = sequences.lengths[usable] - motif.width - margin
    return pd.DataFrame(
        {
            "chrom": sequences.chroms[usable],
            "summit": origins + summits,
            "start": origins + offsets,
            "end": origins + offsets + motif.width,
            "strand": np.where(minus, "-", "+"),
            "score": best.scores[model, usable].round(7),
            "distance": offsets + motif.width / 2 - summits,
            "word": [letters[first : first + motif.width] for first in range(0, len(letters), motif.width)],
            "region": sequences.names[usable],
            "region_start": places.start.to_numpy(),
            "region_end": places.end.to_numpy(),
            "relative_position": (100 * (offsets - margin // 2) / np.maximum(room, 1)).clip(0, 100),
        }
    )


def smoothed_curves(sites: pd.DataFrame) -> list[pd.DataFrame]:
    distances = sites.distance.to_numpy()
    positions = sites.relative_position.to_numpy()
    curves = []
    for curve, sample, half_width in (
        ("distance", distances, DISTANCE_HALF_WIDTH),
        ("relative_position", positions, 0.1 * abs(positions.mean())),
    ):
        points = density.grid(sample, half_width)
        curves.append(pd.DataFrame({"curve": curve, "x": points, "value": density.density(sample, half_width, points)}))
    points = density.grid(distances, SCORE_HALF_WIDTH)
    scores = density.smoothed_mean(distances, sites.score.to_numpy(), SCORE_HALF_WIDTH, points)
    return [*curves, pd.DataFrame({"curve": "mean_score", "x": points, "value": scores})]
