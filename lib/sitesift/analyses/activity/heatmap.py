"""The clustered heat map of motifs by condition, with logos. It is drawn on one Axes whose unit is the inch."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import PathPatch
from scipy.cluster.hierarchy import dendrogram, linkage

from sitesift.core.motif import Motif
from sitesift.report.logo import logo_paths
from sitesift.report.style import BLUE, GREY, INK, RED, TEXT_WIDTH
from sitesift.report.text import fitted, width_of

ROW, WIDEST_COLUMN = 0.25, 0.55
TREE, NAMES, LOGOS, SCALE, GAP = 0.3, 1.35, 1.15, 0.5, 0.05
WIDTH = TEXT_WIDTH - 0.15  # of a Plot's panel
LONGEST_LABEL, LABEL_SIZE = 1.3, 7
COLOURS = LinearSegmentedColormap.from_list("z", [BLUE, "#f7f7f7", RED])
EVEN_UP_TO = 5  # the colours follow z evenly up to about this, and its logarithm beyond
LEAST_TOP = 15  # of the scale, so that noise stays pale


@dataclass(frozen=True)
class HeatMap:
    z: np.ndarray  # [motif, condition]
    marked: np.ndarray
    motifs: Sequence[Motif]
    names: Sequence[str]
    conditions: Sequence[str]

    @property
    def column_width(self) -> float:
        return min(WIDEST_COLUMN, (WIDTH - TREE - NAMES - LOGOS - 2 * GAP) / len(self.conditions))

    @property
    def labels_fit_across(self) -> bool:
        return max(width_of(name, LABEL_SIZE) for name in self.conditions) < self.column_width - GAP

    @property
    def label_height(self) -> float:
        if len(self.conditions) == 1:  # the answer above names it
            return 2 * GAP
        longest = max(width_of(name, LABEL_SIZE) for name in self.conditions)
        return 2 * GAP + (0.12 if self.labels_fit_across else min(longest, LONGEST_LABEL))

    @property
    def height(self) -> float:
        return TREE + ROW * len(self.motifs) + self.label_height + SCALE

    def draw(self, axes: Axes) -> None:
        axes.set_axis_off()
        shades = np.arcsinh(self.z / EVEN_UP_TO)
        rows, row_tree = _clustered(shades)
        columns, column_tree = _clustered(shades.T)
        bottom = SCALE + self.label_height
        top = bottom + ROW * len(rows)
        x_edges = TREE + self.column_width * np.arange(len(columns) + 1)
        y_edges = top - ROW * np.arange(len(rows) + 1)
        limit = max(np.abs(shades).max(), np.arcsinh(LEAST_TOP / EVEN_UP_TO))

        cells = np.ix_(rows, columns)
        axes.pcolormesh(x_edges, y_edges, shades[cells], cmap=COLOURS, vmin=-limit, vmax=limit, ec="white", lw=0.3)
        marked_rows, marked_columns = np.nonzero(self.marked[cells])
        dots = x_edges[marked_columns] + self.column_width / 2, y_edges[marked_rows] - ROW / 2
        if self.marked.any():
            axes.plot(*dots, "o", color=INK, markersize=2.5, markeredgewidth=0, label="Independent signal")

        branches = [np.column_stack([(1 - depth) * (TREE - GAP), top - ROW * place]) for place, depth in row_tree]
        for place, depth in column_tree:
            branches.append(np.column_stack([TREE + self.column_width * place, top + GAP + depth * (TREE - GAP)]))
        axes.add_collection(LineCollection(branches, colors=GREY, linewidths=0.6, clip_on=False))
        for row, edge in zip(rows, y_edges[1:], strict=True):
            self._label_row(axes, row, x_edges[-1] + GAP, edge)
        if len(columns) > 1:
            for column, edge in zip(columns, x_edges, strict=False):
                self._label_column(axes, column, edge + self.column_width / 2, bottom - GAP)
        _scale(axes, limit)
        axes.set(xlim=(0, WIDTH), ylim=(0, self.height))

    def _label_row(self, axes: Axes, row: int, left: float, bottom: float) -> None:
        motif = self.motifs[row]
        height = ROW - 0.04
        width = min(LOGOS, 0.4 * height * motif.width)
        for colour, path in logo_paths(motif.frequencies, left, bottom + 0.02, width, height):
            axes.add_artist(PathPatch(path, facecolor=colour, linewidth=0))
        name_left = left + LOGOS + GAP
        room = WIDTH - name_left
        axes.text(name_left, bottom + 0.125, fitted(self.names[row], room, LABEL_SIZE), size=LABEL_SIZE)
        axes.text(name_left, bottom + 0.035, fitted(f"{motif.name} {motif.id}", room, 5.5), size=5.5, color=GREY)

    def _label_column(self, axes: Axes, column: int, middle: float, top: float) -> None:
        size = min(LABEL_SIZE, 66 * self.column_width)
        name = fitted(self.conditions[column], LONGEST_LABEL, size)
        axes.text(middle, top, name, size=size, ha="center", va="top", rotation=0 if self.labels_fit_across else 90)


def _clustered(profiles: np.ndarray) -> tuple[list[int], list[tuple[np.ndarray, np.ndarray]]]:
    """The rows' order, and each branch of their tree as places along that order and depths from 0 to 1."""
    if profiles.shape[1] == 1:
        return np.argsort(-profiles[:, 0], kind="stable").tolist(), []
    if len(profiles) < 3:
        return list(range(len(profiles))), []
    directions = profiles / np.linalg.norm(profiles, axis=1, keepdims=True).clip(min=1e-9)
    merges = linkage(directions if profiles.shape[1] > 2 else profiles, "average", optimal_ordering=True)
    tree = dendrogram(merges, no_plot=True)
    depths = np.array(tree["dcoord"]) / max(merges[-1, 2], 1e-9)
    return tree["leaves"], list(zip(np.array(tree["icoord"]) / 10, depths, strict=True))


def _scale(axes: Axes, limit: float) -> None:
    left, width, bottom, top = TREE + 0.75, 2.0, 0.22, 0.32
    steps = np.linspace(-limit, limit, 41)
    axes.pcolormesh(np.linspace(left, left + width, 42), [bottom, top], steps[None], cmap=COLOURS, ec="face", lw=0.2)
    highest = int(EVEN_UP_TO * np.sinh(limit) + 1e-6)
    halfway = round(EVEN_UP_TO * np.sinh(limit / 2))
    for z in (-highest, -halfway, 0, halfway, highest):
        x = left + width * (1 + np.arcsinh(z / EVEN_UP_TO) / limit) / 2
        axes.text(x, bottom - 0.03, str(z) if z else "z = 0", size=6.5, ha="center", va="top")
    axes.text(left - GAP, (bottom + top) / 2, "Negative", size=LABEL_SIZE, ha="right", va="center")
    axes.text(left + width + GAP, (bottom + top) / 2, "Positive", size=LABEL_SIZE, va="center")
