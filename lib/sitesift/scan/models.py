"""The site models: from a motif's frequencies to the weights that the engine sums. docs/definitions.md has each."""

from typing import Literal

import numpy as np

from sitesift.core.errors import OptionError
from sitesift.core.motif import Motif, SiteModel
from sitesift.core.options import argument

ComparedModel = Literal["additive", "multiplicative", "match", "ips", "multiplicative_ips"]
SearchModel = Literal["log_odds", "match"]
DEFAULT_MODELS: tuple[ComparedModel, ...] = ("additive", "multiplicative", "match")
MODEL_NAMES = {
    "additive": "additive",
    "multiplicative": "multiplicative",
    "match": "MATCH",
    "ips": "IPS",
    "multiplicative_ips": "multiplicative IPS",
    "log_odds": "log-odds",
}
IPS_WINDOW = 100
CORE_WIDTH = 5
GRID = 2.0**-32
PSEUDOFREQUENCY = 0.01
# Cut-offs are whole multiples of a step. Log-odds weights are too, which makes their p-values exact.
STEPS_PER_UNIT = {"log_odds": 100, "match": 10_000}


def site_model(
    motif: Motif,
    kind: ComparedModel | SearchModel,
    *,
    window: int = IPS_WINDOW,
    core_cutoff: float = 0.0,
    background_gc: float = 0.5,
) -> SiteModel:
    """One model of a motif. `window` is for the IPS models, `core_cutoff` for MATCH, `background_gc` for log-odds."""
    if kind not in MODEL_NAMES:
        raise OptionError(f"{argument('kind')} must be one of {', '.join(MODEL_NAMES)}, not {kind!r}.")
    frequencies = motif.frequencies
    if kind == "match":
        return SiteModel(motif, kind, _on_grid(_similarity_weights(motif, slice(None))), core_cutoff=core_cutoff)
    if kind == "log_odds":
        odds = (frequencies + PSEUDOFREQUENCY) / (1 + 4 * PSEUDOFREQUENCY) / background(background_gc)
        steps = STEPS_PER_UNIT[kind]
        return SiteModel(motif, kind, _on_grid(np.rint(np.log2(odds) * steps) / steps))
    weights = _on_grid(frequencies if kind in ("additive", "ips") else np.log(_without_zeros(frequencies)))
    if kind in ("additive", "multiplicative"):
        return SiteModel(motif, kind, weights)
    if window < motif.width:
        problem = f"{window} bases, less than the {motif.width} positions of motif {motif.id}"
        raise OptionError(f"the IPS window ({argument('ips_window')}) is {problem}.")
    gate = weights.max(axis=1).sum() / 2 if kind == "ips" else -np.inf
    return SiteModel(motif, kind, weights, window=window, gate=gate)


def background(gc: float) -> np.ndarray:
    """The frequencies of A, C, G and T in DNA of this GC content."""
    return np.array([1 - gc, gc, gc, 1 - gc]) / 2


def core_weights(motif: Motif) -> np.ndarray:
    """Weights that sum to MATCH's core similarity: zero outside the most informative consecutive positions."""
    width = min(CORE_WIDTH, motif.width)
    information = np.convolve(2 - motif.entropies, np.ones(width), "valid").round(9)
    first = int(information.argmax())
    core = slice(first, first + width)
    weights = np.zeros_like(motif.frequencies)
    weights[core] = _similarity_weights(motif, core)
    return weights


def _similarity_weights(motif: Motif, positions: slice) -> np.ndarray:
    """MATCH's (Current - Min) / (Max - Min) over some positions, as one term per position."""
    frequencies = motif.frequencies[positions]
    information = np.maximum(2 - motif.entropies[positions], 0)
    gains = information[:, None] * (frequencies - frequencies.min(axis=1, keepdims=True))
    most = gains.max(axis=1).sum()
    return gains / most if most > 0 else gains


def _without_zeros(frequencies: np.ndarray) -> np.ndarray:
    """Zeros become the smallest positive frequency, but at most 0.1, or all words of a 0/1 matrix would tie."""
    filled = np.where(frequencies > 0, frequencies, min(frequencies[frequencies > 0].min(), 0.1))
    return filled / filled.sum(axis=1, keepdims=True)


def _on_grid(weights: np.ndarray) -> np.ndarray:
    return np.rint(weights / GRID) * GRID
