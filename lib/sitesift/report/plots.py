"""Plots that several reports draw."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from sitesift.report.style import PALETTE


def histograms(axes: Axes, samples: Mapping[str, np.ndarray], label: str, bins: int = 30) -> None:
    """Several samples' distributions as outlines on the same bins, each as shares of its own size."""
    edges = np.histogram_bin_edges(np.concatenate(list(samples.values())).round(6), bins)
    for index, (name, sample) in enumerate(samples.items()):
        shares = np.histogram(sample.round(6), edges)[0] / len(sample)
        width = 0.8 if index else 1.8  # the first shows around an equal one that is drawn over it
        axes.stairs(shares, edges, color=PALETTE[index], linewidth=width, label=name)
    axes.set(xlabel=label, ylabel="Share of sequences")
    axes.locator_params(nbins=4)


def density_curve(axes: Axes, points: ArrayLike, densities: ArrayLike, **style: Any) -> None:
    """A density as a line; a point mass, which has an infinite one, as a vertical line."""
    if np.isinf(densities).any():
        axes.axvline(np.ravel(points)[0], **style)
    else:
        axes.plot(points, densities, **style)
