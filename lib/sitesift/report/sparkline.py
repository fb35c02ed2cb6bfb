"""A sparkline's outline and scale, for both renderers."""

from typing import NamedTuple

import numpy as np

from sitesift.report.blocks import Sparkline


class Shape(NamedTuple):
    outline: np.ndarray  # [corner, xy] in the unit square
    left: str  # the labels of the x axis's ends
    right: str
    top: str  # and of the y axis's top


def shape_of(sparkline: Sparkline) -> Shape:
    x = np.asarray(sparkline.x, float)
    y = np.nan_to_num(np.asarray(sparkline.y, float))
    top = sparkline.top or y.max()
    across = (x - x[0]) / ((x[-1] - x[0]) or 1)
    up = np.clip(y / (top or 1), 0, 1)
    outline = np.column_stack([[0, *across, 1], [0, *up, 0]])
    return Shape(outline, _label(x[0]), f"{_label(x[-1])} {sparkline.unit}".strip(), _label(top))


def _label(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 10 else f"{value:.2g}"
