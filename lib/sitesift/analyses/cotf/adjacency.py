"""The ordered adjacency score of Pan et al. (2017), as far as the paper's prose defines it (docs/methods.md)."""

import math
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Adjacency:
    first_order: float  # S1
    second_order: float  # S2
    rows: int  # t*, the number of top scores per bin at which S1 is largest
    first_differences: np.ndarray  # f1 summed over those rows, for each bin but the last
    second_differences: np.ndarray  # f2 likewise, for each bin but the last two

    def score(self, second_weight: float) -> float:
        return (1 - second_weight) * self.first_order + second_weight * self.second_order


def gamma_weights(bins: int, shape: float, scale: float) -> np.ndarray:
    """The gamma density at bins 1, 2, ...

    >>> gamma_weights(2, shape=2, scale=4).round(6).tolist()
    [0.048675, 0.075816]
    """
    numbers = np.arange(1, bins + 1)
    return np.exp((shape - 1) * np.log(numbers) - numbers / scale - math.lgamma(shape) - shape * math.log(scale))


def adjacency(ordered: np.ndarray, shape: float, scale: float, stride: int = 1) -> Adjacency:
    """From each distance bin's top relative scores in descending order, [bin, row], nearest bin first.

    Each row stands for `stride` scores.
    """
    first = _scaled_differences(ordered, ordered[:, 0])
    running = stride * np.cumsum(gamma_weights(len(first), shape, scale) @ first)
    rows = int(running.round(12).argmax()) + 1
    second = stride * _scaled_differences(first, np.abs(first).max(axis=1))[:, :rows].sum(axis=1)
    second_order = float((1 + np.tanh(second / 2)).mean() / 2)  # the logistic function, without overflow
    return Adjacency(
        float(running[rows - 1]), second_order, stride * rows, stride * first[:, :rows].sum(axis=1), second
    )


def _scaled_differences(values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Each bin less the next, over the larger of the two bins' sizes; 0 where both are 0."""
    larger = np.maximum(sizes[:-1], sizes[1:])
    return (values[:-1] - values[1:]) / np.where(larger > 0, larger, np.inf)[:, None]
