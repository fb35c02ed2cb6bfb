"""Best sites under several models, found so that the models can be compared fairly."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sitesift.core.motif import Motif
from sitesift.core.options import option
from sitesift.core.sequences import SequenceSet
from sitesift.regions.windows import WindowOptions
from sitesift.scan.best import BestSites, best_sites
from sitesift.scan.models import DEFAULT_MODELS, IPS_WINDOW, ComparedModel, site_model


@dataclass(frozen=True, kw_only=True)
class ComparisonOptions(WindowOptions):
    model: tuple[ComparedModel, ...] = option(DEFAULT_MODELS, "Site models to compare.")
    ips_window: int = option(IPS_WINDOW, "Bases around a site whose composition the IPS models allow for.", 10, 10_000)

    @property
    def uses_ips(self) -> bool:
        return any(kind.endswith("ips") for kind in self.model)

    def margin(self, motif: Motif) -> int:
        """How many of a region's positions an IPS window puts out of every model's reach."""
        return self.ips_window - motif.width if self.uses_ips else 0


def compared_sites(
    sequences: SequenceSet, motifs: Sequence[Motif], options: ComparisonOptions, tie_seed: int | None = None
) -> list[BestSites]:
    """For each motif, the best sites [model, sequence] of the models in `options`."""
    models = [[site_model(motif, kind, window=options.ips_window) for kind in options.model] for motif in motifs]
    if not options.uses_ips:
        found = best_sites(sequences, [model for own in models for model in own], options.threads, tie_seed)
        arrays = (np.split(array, len(motifs)) for array in (found.scores, found.offsets, found.minus))
        return [BestSites(*parts) for parts in zip(*arrays, strict=True)]

    compared = []
    for motif, own in zip(motifs, models, strict=True):
        margin = options.margin(motif)
        shortened = sequences.cut(np.arange(len(sequences)), margin // 2, np.maximum(sequences.lengths - margin, 0))
        each = [
            best_sites(sequences if model.window else shortened, [model], options.threads, tie_seed) for model in own
        ]
        shifts = np.array([[0 if model.window else margin // 2] for model in own])
        scores, offsets, minus = (
            np.concatenate(parts) for parts in zip(*(vars(one).values() for one in each), strict=True)
        )
        compared.append(BestSites(scores, np.where(offsets < 0, -1, offsets + shifts), minus))
    return compared
