"""Locations of best sites: where in the peaks each model's best site lies, and whether sites gather at the summit."""

from dataclasses import asdict, dataclass, replace

import numpy as np
import pandas as pd

from sitesift.analyses.locations.centre import gathering
from sitesift.core.errors import InputError
from sitesift.core.motif import Motif, MotifLibrary
from sitesift.core.regions import Genome, Regions
from sitesift.core.result import Output, Result
from sitesift.core.sequences import SequenceSet, decode
from sitesift.core.wording import counted, stated
from sitesift.core.work import one_blas_thread
from sitesift.enrichment.centrality import around_summits, central_test
from sitesift.regions.compared_sites import ComparisonOptions, compared_sites
from sitesift.regions.windows import region_sequences, region_table, scorable
from sitesift.scan.best import BestSites
from sitesift.stats import density
from sitesift.stats.ranking import best_first, significance

DISTANCE_HALF_WIDTH, SCORE_HALF_WIDTH = 30, 20
TEST_REACH = 700
MOSTLY_BOUND = 0.4  # with this share, however broad the summits are
DIRECT_WIDTH, DIRECT_SHARE = 60, 0.15  # direct binding: half of the excess this near, and this share of peaks in it
SITE_COLUMNS = ["chrom", "summit", "motif_id", "model", "start", "end", "strand", "score", "distance", "word"]


@dataclass(frozen=True, kw_only=True)
class LocationsOptions(ComparisonOptions):
    pass


@dataclass(frozen=True, kw_only=True, eq=False)
class LocationsResult(Result):
    TOOL = "locations"

    options: LocationsOptions
    sites: pd.DataFrame
    density: pd.DataFrame
    centrality: pd.DataFrame  # one row per motif and model, the most central motif first
    motifs: MotifLibrary  # in that order

    def files(self) -> dict[str, Output | None]:
        sites = self.sites
        bed = sites[["chrom", "start", "end"]].assign(
            name=sites.motif_id + "|" + sites.model, score=0, strand=sites.strand
        )
        bed = bed.sort_values(list(bed.columns))
        return {"sites.tsv": sites, "sites.bed": bed, "density.tsv": self.density, "centrality.tsv": self.centrality}


@one_blas_thread
def locations(
    regions: Regions | SequenceSet,
    motifs: MotifLibrary,
    options: LocationsOptions | None = None,
    *,
    genome: Genome | None = None,
    name: str = "dataset",
) -> LocationsResult:
    """Each model's best site in every region, with their distribution around the summits (Kondrakhin et al. 2016)."""
    options = options or LocationsOptions()
    [sequences] = region_sequences([regions], genome, options.width, options.whole_peaks)
    sequences = scorable(sequences, motifs.narrowest).in_content_order()
    aligned = around_summits(sequences, TEST_REACH)
    library = sorted(motifs, key=lambda motif: motif.id)
    tests = best_first(significance(central_test(aligned).evidence(library, options.threads).z[:, 0]), "z")
    ranked = [library[index] for index in tests.index]

    notices, sites, curves, rows = [*aligned.notices, *motifs.notices], [], [], []
    found = compared_sites(sequences, ranked, options, tie_seed=options.seed)
    for motif, best, test in zip(ranked, found, tests.to_dict("records"), strict=True):
        usable = np.flatnonzero(np.isfinite(best.scores).all(axis=0))
        if not len(usable):
            raise InputError(f"no region is long enough to score {motif.label} with these models.", sequences.source)
        if lost := len(sequences) - len(usable):
            notices.append(f"{motif.label}: left out {counted(lost, 'region')} with no word to score.")
        expected = _even_spread(sequences, usable, motif, options.margin(motif))
        for index, model in enumerate(options.model):
            labels = {"motif_id": motif.id, "model": model}
            table = _site_table(sequences, usable, best, index, motif, options.margin(motif)).assign(**labels)
            observed = np.bincount((2 * table.distance.abs()).astype(int), minlength=len(expected))
            gathered = asdict(gathering(observed, expected))
            gathered["binomial_p"] = gathered.pop("p_value")
            rows.append(labels | {"name": motif.name, "n_regions": len(usable)} | test | gathered)
            sites.append(table.sort_values(["chrom", "summit", "start", "region", "word", "strand"]))
            curves += [curve.assign(**labels) for curve in _curves(table)]

    centrality = pd.DataFrame(rows)
    centrality["binding"] = (
        centrality.groupby("motif_id")[["q_value", "half_excess_width", "excess_share"]]
        .transform("median")
        .apply(_binding, axis=1)
    )
    all_sites = pd.concat(sites, ignore_index=True)
    return LocationsResult(
        dataset=name,
        answer=_answer(ranked[0], centrality[centrality.motif_id == ranked[0].id], len(ranked)),
        notices=tuple(notices),
        options=options,
        sites=all_sites[[*SITE_COLUMNS, *all_sites.columns.drop(SITE_COLUMNS)]],
        density=pd.concat(curves, ignore_index=True)[["motif_id", "model", "curve", "x", "value"]],
        centrality=centrality,
        motifs=replace(motifs, motifs=tuple(ranked)),
    )


def _site_table(
    sequences: SequenceSet, usable: np.ndarray, best: BestSites, model: int, motif: Motif, margin: int
) -> pd.DataFrame:
    offsets, minus = best.offsets[model, usable].astype(np.int64), best.minus[model, usable]
    origins, summits, places = (
        sequences.origins[usable],
        sequences.summits[usable],
        region_table(sequences).take(usable),
    )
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


def _even_spread(sequences: SequenceSet, usable: np.ndarray, motif: Motif, margin: int) -> np.ndarray:
    """The sites expected at each absolute distance, in half bases, if every word of a region were as likely to win."""
    sequence, starts, lengths = sequences.known_runs()
    offsets = starts - sequences.starts[sequence]
    first = np.maximum(offsets, margin // 2)
    last = np.minimum(offsets + lengths, sequences.lengths[sequence] - (margin - margin // 2)) - motif.width
    keep = (first <= last) & np.isin(sequence, usable)
    sequence, first, last = sequence[keep], first[keep], last[keep]
    weights = 1 / np.bincount(sequence, last - first + 1)[sequence]
    reach = int(sequences.lengths.max())
    shift = reach - sequences.summits[sequence]
    edges = np.bincount(first + shift, weights, 2 * reach + 2) - np.bincount(last + 1 + shift, weights, 2 * reach + 2)
    half_bases = np.abs(2 * (np.arange(len(edges)) - reach) + motif.width)
    return np.bincount(half_bases, np.maximum(np.cumsum(edges), 0))


def _curves(sites: pd.DataFrame) -> list[pd.DataFrame]:
    distances, positions = sites.distance.to_numpy(), sites.relative_position.to_numpy()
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


def _binding(figures: pd.Series) -> str:
    if figures.q_value > 0.05:
        return "not central"
    sharp = figures.half_excess_width <= DIRECT_WIDTH and figures.excess_share >= DIRECT_SHARE
    return "direct" if sharp or figures.excess_share >= MOSTLY_BOUND else "weakly central"


def _answer(motif: Motif, rows: pd.DataFrame, motifs: int) -> str:
    subject = motif.label if motifs == 1 else f"{motif.label}, the most central of {motifs} matrices,"
    test = stated("p" if motifs == 1 else "q", rows.q_value.iloc[0])
    if rows.binding.iloc[0] == "not central":
        return (
            f"The sites of {subject} do not gather at the summits ({test}). If this is the factor's own motif, "
            "the factor may be tethered to the DNA by another protein, or the peaks may be too few or too weak."
        )
    share, width = rows.excess_share.median(), rows.half_excess_width.median()
    spread = f", half of them within a window of {width:.0f} bp" if np.isfinite(width) else ""
    excess = f"{share:.0%} of the regions have a central site beyond chance{spread} ({test})"
    if rows.binding.iloc[0] == "direct":
        return f"The sites of {subject} gather at the summits, as in direct binding: {excess}."
    return (
        f"The sites of {subject} gather at the summits only weakly or broadly: {excess}. That fits a co-factor, or a "
        "factor that is tethered at most of its peaks."
    )
