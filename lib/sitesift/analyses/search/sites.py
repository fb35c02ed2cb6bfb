"""The sites of a profile's motifs in tiles, and their forms as BED and as a table."""

from functools import cached_property
from itertools import chain

import numpy as np
import pandas as pd

from sitesift.analyses.search.palindromes import mirror_shift, pair_starts, weaker_readings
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
    def __init__(self, profile: Profile, background_gc: float, threads: int, join_palindromes: bool) -> None:
        """With `join_palindromes`, a site is also one site where its two readings start at different bases."""
        self.entries = sorted(profile.entries, key=lambda entry: entry.motif.id)
        self.background_gc = background_gc
        self.threads = threads
        self.models = [
            site_model(entry.motif, entry.model, core_cutoff=entry.core_cutoff, background_gc=background_gc)
            for entry in self.entries
        ]
        self.widths = np.array([model.width for model in self.models], np.int64)
        self.widest = int(self.widths.max(initial=1))
        self.narrowest = int(min(self.widths, default=1))
        self._ids = pd.Categorical([entry.motif.id for entry in self.entries])
        self._bed_names = pd.Categorical([entry.motif.bed_name for entry in self.entries])
        shifts = [mirror_shift(entry.motif) if join_palindromes else 0 for entry in self.entries]
        self._mirror_shifts = np.array(shifts, np.int32)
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
        sites = self._owned(self._matches(sequences), tiles)
        tile = sites.tile.to_numpy()
        sites["chrom"] = pd.Categorical([one.chrom for one in tiles])[tile]
        sites["start"] = np.array([one.origin for one in tiles], np.int64)[tile] + sites.offset
        if detailed:
            regions = np.array([one.region for one in tiles], object)[tile]
            sites["word"] = pd.Series(self._words(sites, sequences), sites.index, dtype=object)
            sites["region"] = pd.Series(regions, sites.index, dtype=object)
        return self._in_order(sites)

    def _matches(self, sequences: SequenceSet) -> pd.DataFrame:
        target = Target.of(sequences)
        parts = in_threads(lambda bundle: self._bundle_matches(bundle, sequences, target), self._bundles, self.threads)
        nothing = (np.empty(0, np.int32),) * 3 + (np.empty(0, bool), np.empty(0))
        columns = map(np.concatenate, zip(nothing, *chain(*parts), strict=True))
        return pd.DataFrame(dict(zip(("tile", "offset", "model", "minus", "score"), columns, strict=True)))

    def _bundle_matches(self, bundle: Bundle, sequences: SequenceSet, target: Target) -> list[tuple[np.ndarray, ...]]:
        with_core = [(slot, self.models[i]) for slot, i in enumerate(bundle.indices) if self.models[i].core_cutoff]
        parts: list[tuple[np.ndarray, ...]] = []
        for hits in bundle.hits(target):
            for slot, model in with_core:
                apply_core_cutoff(hits, slot, model, sequences)
            tile, offset, slots = hits.places.T
            plus, minus = hits.scores.T
            models = bundle.indices[slots]
            cutoffs = bundle.cutoffs[slots]
            each_strand = self._each_strand[models]
            for is_minus, scores, is_better in ((False, plus, plus >= minus), (True, minus, minus > plus)):
                rows = np.flatnonzero((scores >= cutoffs) & (each_strand | is_better))
                parts.append((tile[rows], offset[rows], models[rows], np.full(len(rows), is_minus), scores[rows]))
        return parts

    def _owned(self, matches: pd.DataFrame, tiles: list[Tile]) -> pd.DataFrame:
        """Each site once, though tiles overlap and a palindrome matches twice."""
        shifts = self._mirror_shifts[matches.model.to_numpy()]
        starts = pair_starts(matches.offset.to_numpy(), matches.minus.to_numpy(), shifts)
        is_first = np.array([tile.is_first for tile in tiles], bool)[matches.tile.to_numpy()]
        is_kept = ((starts >= 0) | is_first) & (starts < TILE_BASES)
        is_kept[weaker_readings(matches.assign(pair_start=starts)[shifts != 0])] = False
        return matches[is_kept]

    def _words(self, sites: pd.DataFrame, sequences: SequenceSet) -> np.ndarray:
        tile, offset, minus = (sites[column].to_numpy() for column in ("tile", "offset", "minus"))
        words = np.empty(len(sites), object)
        for width, rows in sites.groupby(self.widths[sites.model]).indices.items():
            letters = decode(sequences.words(tile[rows], offset[rows], minus[rows], width))
            words[rows] = [letters[first : first + width] for first in range(0, len(letters), width)]
        return words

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
        columns = {"name": self._bed_names[model], "score": np.rint(1000 * relative).astype(np.int64)}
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
