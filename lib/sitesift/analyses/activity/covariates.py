"""What the test allows for: a sequence's composition, with room for any smooth curve in GC content and length."""

import numpy as np

from sitesift.regions.composition import Composition

GC_KNOTS = (0.02, 0.1, 0.25, 0.4, 0.55, 0.7, 0.8, 0.9, 0.98)  # quantiles
OTHER_KNOTS = (0.05, 0.25, 0.5, 0.75, 0.95)


def covariates(composition: Composition, masked: Composition | None = None) -> np.ndarray:
    """[sequence, covariate], the most important first.

    A measured value can follow GC content far more closely than a Yes or No can. Whatever of that curve the covariates
    missed would be credited to GC-rich motifs. The values follow the whole sequences, and the affinities what is left
    of them once copies are `masked`, so both compositions count.
    """
    usual = composition.covariates()
    gc, size = composition.gc - np.median(composition.gc), usual[:, 1]
    bends = [_bends(gc, GC_KNOTS), _bends(size, OTHER_KNOTS), _bends(composition.cpg, OTHER_KNOTS)]
    columns = [usual, gc * size, *bends, gc**2 * size, gc * size**2, (gc * size) ** 2]
    return np.column_stack(columns if masked is None else [*columns, masked.covariates()])


def _bends(values: np.ndarray, quantiles: tuple[float, ...]) -> np.ndarray:
    return np.maximum(values[:, None] - np.quantile(values, quantiles), 0)
