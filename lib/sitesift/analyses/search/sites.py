"""The sites of a profile's motifs in tiles, and their forms as BED and as a table."""

from functools import cached_property

import numpy as np
import pandas as pd

from sitesift.analyses.search.tiles import TILE_BASES, Tile
from sitesift.core.profile import Profile
from sitesift.core.sequences import SequenceSet, decode
from sitesift.core.work import in_threads
from sitesift.scan.engine import Bundle, Target
from sitesift.scan.models import site_model
from sitesift.scan.pvalues import ScoreDistribution
from sitesift.scan.rescoring import apply_core_cutoff
from sitesift.scan.tables import bundles

STRANDS = pd.Categorical(["+", "-"])


class SiteFinder:
    def __init__(self, profile: Profile, background_gc: float, threads: int) -> None:
        self.entries = sorted(profile.entries, key=lambda entry: entry.motif.id)
        self.background_gc, self.threads = background_gc, threads
        self.models = [
            site_model(entry.motif, entry.model, core_cutoff=entry.core_cutoff, background_gc=background_gc)
            for entry in self.entries
        ]
        self.widths = np.array([model.width for model in self.models], np.int64)
        self.widest, self.narrowest = int(self.widths.max(initial=1)), int(min(self.widths, default=1))
        self._ids = pd.Categorical([entry.motif.id for entry in self.entries])
        self._each_strand = np.array([entry.each_strand for entry in self.entries], bool)
        self._ranges = np.array([(model.lowest, model.highest) for model in self.models]).reshape(-1, 2)
        cutoffs = np.array([entry.cutoff for entry in self.entries])
        self._bundles = [Bundle.of(self.models, indices, cutoffs) for indices in bundles(self.models)]

    @cached_property
    def _distributions(self) -> dict[int, ScoreDistribution]:
        log_odds = ((index, model) for index, model in enumerate(self.models) if model.kind == "log_odds")
        return {index: ScoreDistribution.of(model, self.background_gc) for index, model in log_odds}

    def find(self, tiles: list[Tile], detailed: bool) -> pd.DataFrame:
        """Sorted sites: chrom, start, model, minus, score and tile; if `detailed`, also word and region."""
        sequences = SequenceSet.from_letters([tile.letters for tile in tiles])
        target = Target.of(sequences)
        parts = in_threads(lambda bundle: self._bundle_sites(bundle, sequences, target), self._bundles, self.threads)
        nothing = (np.empty(0, np.int32),) * 3 + (np.empty(0, bool), np.empty(0))
        tile, offset, model, minus, score = map(np.concatenate, zip(nothing, *sum(parts, []), strict=True))
        chroms = pd.Categorical([one.chrom for one in tiles])
        starts = np.array([one.origin for one in tiles], np.int64)[tile] + offset
        sites = pd.DataFrame(
            {"chrom": chroms[tile], "start": starts, "model": model, "minus": minus, "score": score, "tile": tile}
        )
        if detailed:
            words = np.empty(len(sites), object)
            for width, rows in pd.Series(model).groupby(self.widths[model]).indices.items():
                letters = decode(sequences.words(tile[rows], offset[rows], minus[rows], width))
                words[rows] = [letters[first : first + width] for first in range(0, len(letters), width)]
            regions = np.array([one.region for one in tiles], object)[tile]
            sites = sites.assign(word=pd.Series(words, dtype=object), region=pd.Series(regions, dtype=object))
        return self._in_order(sites)

    def _bundle_sites(self, bundle: Bundle, sequences: SequenceSet, target: Target) -> list[tuple[np.ndarray, ...]]:
        with_core = [(slot, self.models[i]) for slot, i in enumerate(bundle.indices) if self.models[i].core_cutoff]
        parts: list[tuple[np.ndarray, ...]] = []
        for hits in bundle.hits(target):
            for slot, model in with_core:
                apply_core_cutoff(hits, slot, model, sequences)
            tile, offset, slots = hits.places.T
            models, (plus, minus) = bundle.indices[slots], hits.scores.T
            owned, cutoffs, either = offset < TILE_BASES, bundle.cutoffs[slots], self._each_strand[models]
            for is_minus, scores, better in ((False, plus, plus >= minus), (True, minus, minus > plus)):
                rows = np.flatnonzero(owned & (scores >= cutoffs) & (either | better))
                parts.append((tile[rows], offset[rows], models[rows], np.full(len(rows), is_minus), scores[rows]))
        return parts

    def merged(self, earlier: pd.DataFrame, later: pd.DataFrame) -> pd.DataFrame:
        if earlier.empty:
            return later
        return self._in_order(pd.concat([earlier, later]).astype({"chrom": str}).astype({"chrom": "category"}))

    def _in_order(self, sites: pd.DataFrame) -> pd.DataFrame:
        """By chromosome, start, end, motif and strand; equal sites keep their order."""
        model = sites.model.to_numpy()
        rest = np.argsort(np.argsort(self.widths, kind="stable"))[model] * 2 + sites.minus.to_numpy()
        places = sites.start.to_numpy() * (2 * len(self.models)) + rest
        order = np.argsort(places, kind="stable")
        return sites.take(order[np.argsort(sites.chrom.cat.codes.to_numpy()[order], kind="stable")])

    def bed(self, sites: pd.DataFrame) -> pd.DataFrame:
        """BED6, whose score runs from 0 for a motif's worst word to 1000 for its best."""
        model = sites.model.to_numpy()
        lowest, highest = self._ranges[model].T
        relative = (sites.score - lowest) / np.maximum(highest - lowest, 1e-9)
        columns = {"name": self._ids[model], "score": np.rint(1000 * relative).astype(np.int64)}
        return self._places(sites).assign(**columns, strand=STRANDS[sites.minus.to_numpy(int)])

    def table(self, sites: pd.DataFrame) -> pd.DataFrame:
        model, scores, p_values = sites.model.to_numpy(), sites.score.to_numpy(), np.full(len(sites), np.nan)
        for index, rows in sites.groupby("model").indices.items():
            if index in self._distributions:
                p_values[rows] = self._distributions[index].p_values(scores[rows])
        names = pd.Categorical([entry.motif.name for entry in self.entries])[model]
        table = self._places(sites).assign(motif_id=self._ids[model], name=names)
        strands = STRANDS[sites.minus.to_numpy(int)]
        return table.assign(
            strand=strands, score=scores.round(7), p_value=p_values, word=sites.word, region=sites.region
        )

    def _places(self, sites: pd.DataFrame) -> pd.DataFrame:
        return sites[["chrom", "start"]].assign(end=sites.start + self.widths[sites.model])

    def drawable(self, sites: pd.DataFrame, origin: int) -> pd.DataFrame:
        model = sites.model.to_numpy()
        columns = {"offset": sites.start - origin, "width": self.widths[model], "minus": sites.minus}
        return pd.DataFrame(columns | {"motif_id": self._ids[model]})

    def summary(self) -> pd.DataFrame:
        """One row per motif, with its rule and the p-value of its best word."""
        distributions = self._distributions
        rows = [
            (
                *(entry.motif.id, entry.motif.name, entry.model, entry.cutoff),
                distributions[index].best_p_value if index in distributions else np.nan,
            )
            for index, entry in enumerate(self.entries)
        ]
        return pd.DataFrame(rows, columns=["motif_id", "name", "model", "cutoff", "best_p_value"])
