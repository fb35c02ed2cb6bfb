"""Locations of best sites: where in the peaks each model's best site lies, and whether sites gather at the summit."""

from contextlib import suppress
from dataclasses import asdict, dataclass, replace

import numpy as np
import pandas as pd

from sitesift.analyses.locations.binding import BINDINGS, LEAST_SHARE, SPIKE_REACH, Binding, Verdict, verdicts
from sitesift.analyses.locations.published import site_table, smoothed_curves
from sitesift.analyses.locations.spread import Spread
from sitesift.core.errors import InputError
from sitesift.core.motif import MotifLibrary
from sitesift.core.regions import Genome, Regions, refuse_sites
from sitesift.core.result import Output, Result
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import counted, examples, stated
from sitesift.core.work import one_blas_thread
from sitesift.enrichment.centrality import around_summits
from sitesift.regions.compared_sites import ComparisonOptions, compared_sites
from sitesift.regions.flanks import are_in_genome, named_places
from sitesift.regions.windows import fetch, intervals, region_sequences, scorable, windows

TEST_REACH = 700
SITE_COLUMNS = ["chrom", "summit", "motif_id", "model", "start", "end", "strand", "score", "distance", "word"]
CENTRALITY_COLUMNS = [
    *("motif_id", "model", "name", "n_regions", "z", "p_value", "q_value", "width", "sites", "expected"),
    *("excess_share", "half_excess_width", "binomial_p", "binding", "spike"),
]


@dataclass(frozen=True, kw_only=True)
class LocationsOptions(ComparisonOptions):
    pass


@dataclass(frozen=True, kw_only=True, eq=False)
class LocationsResult(Result):
    TOOL = "locations"

    options: LocationsOptions
    verdicts: list[Verdict]  # one for each motif, direct binding first
    motifs: MotifLibrary  # in that order
    centrality: pd.DataFrame  # likewise, with a row for each model
    sites: pd.DataFrame
    density: pd.DataFrame
    reach: int  # how far from the summits the verdict looked
    window: str  # in which the models' best sites were sought, in words

    @property
    def binding(self) -> Binding:
        """The verdict on the first motif."""
        return self.verdicts[0].binding

    def files(self) -> dict[str, Output | None]:
        sites = self.sites
        names = sites.motif_id.map({motif.id: motif.bed_name for motif in self.motifs}) + "|" + sites.model
        bed = sites[["chrom", "start", "end"]].assign(name=names, score=0, strand=sites.strand)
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
    refuse_sites(regions)
    sequences, surroundings = _with_surroundings(regions, genome, options)
    sequences = scorable(sequences, motifs.narrowest).in_content_order()
    surroundings = around_summits(replace(scorable(surroundings, motifs.narrowest), notices=()), TEST_REACH)
    judged = verdicts(surroundings, list(motifs), options.threads, options.seed)
    ranked = [verdict.motif for verdict in judged]

    notices = [*sequences.notices, *surroundings.notices, *motifs.notices]
    sites, curves, rows = [], [], []
    for verdict, best in zip(judged, compared_sites(sequences, ranked, options, options.seed), strict=True):
        motif = verdict.motif
        margin = options.margin(motif)
        is_usable = np.isfinite(best.scores).all(axis=0)
        if not is_usable.any():
            raise InputError(f"no region is long enough to score {motif.label} with these models.", sequences.source)
        if lost := int((~is_usable).sum()):
            notices.append(f"{motif.label}: left out {counted(lost, 'region')} with no word to score.")
        for index, model in enumerate(options.model):
            labels = {"motif_id": motif.id, "model": model}
            table = site_table(sequences, np.flatnonzero(is_usable), best, index, motif, margin).assign(**labels)
            sites.append(table.sort_values(["chrom", "summit", "start", "region", "word", "strand"]))
            curves += [curve.assign(**labels) for curve in smoothed_curves(table)]
            spread = Spread.of(sequences, np.where(is_usable, best.offsets[index], -1), motif.width, margin)
            figures = vars(verdict) | asdict(spread.richest_window())
            rows.append(labels | {"name": motif.name, "n_regions": len(table)} | figures)

    all_sites = pd.concat(sites, ignore_index=True)
    return LocationsResult(
        dataset=name,
        answer=_answer(judged),
        notices=tuple(notices),
        options=options,
        verdicts=judged,
        motifs=replace(motifs, motifs=tuple(ranked)),
        centrality=pd.DataFrame(rows, columns=CENTRALITY_COLUMNS),
        sites=all_sites[[*SITE_COLUMNS, *all_sites.columns.drop(SITE_COLUMNS)]],
        density=pd.concat(curves, ignore_index=True)[["motif_id", "model", "curve", "x", "value"]],
        reach=int(surroundings.lengths[0]) // 2,
        window=options.window(regions),
    )


def _with_surroundings(
    regions: Regions | SequenceSet, genome: Genome | None, options: LocationsOptions
) -> list[SequenceSet]:
    """The sequences at the user's width, and as much DNA around their summits as the inputs give."""
    if isinstance(regions, Regions):
        chosen = intervals(regions, options.width, options.whole_peaks)
        return fetch(genome, [chosen, windows(regions, 2 * TEST_REACH)])
    [sequences] = region_sequences([regions], genome, options.width, options.whole_peaks)
    if genome is not None and regions.lengths.min() < 2 * TEST_REACH and (places := named_places(regions)):
        with suppress(InputError):  # the names are places in another genome
            fetched, surroundings = fetch(genome, [places, windows(places, 2 * TEST_REACH)])
            if are_in_genome(regions, fetched):
                return [sequences, surroundings]
    return [sequences, regions]


def _answer(judged: list[Verdict]) -> str:
    top = judged[0]
    alone = len(judged) == 1
    subject = top.motif.label if alone else f"{top.motif.label}, the best of {len(judged)} matrices,"
    test = stated("p" if alone else "q", top.q_value)
    figures = f" ({test})"
    if top.excess_share >= LEAST_SHARE:
        figures = (
            f": {top.excess_share:.0%} of the regions have a central site beyond chance, half of them in the central "
            f"{max(top.half_excess_width, 1):.0f} bp ({test})"
        )
    spike = f" They peak sharply within {SPIKE_REACH} bp of the summit." if top.spike else ""
    sentences = {
        "direct": f"The sites of {subject} gather at the summits, as in direct binding{figures}.{spike}",
        "weakly central": f"The sites of {subject} gather at the summits only weakly or broadly{figures}. That fits "
        "a co-factor, a factor that is tethered at most of its peaks, or imprecise summits.",
        "not independent": f"The central sites of {subject} lie in copies of a repeat ({test}), which is no "
        "evidence of binding.",
        "not central": f"The sites of {subject} do not gather at the summits ({test}). If this is the factor's own "
        "motif, the factor may be tethered to the DNA by another protein, or the peaks may be too few or too weak.",
    }
    return " ".join([sentences[top.binding], *_other_factors(judged)])


def _other_factors(judged: list[Verdict]) -> list[str]:
    """A sentence for each verdict that another factor's best matrix got."""
    by_factor: dict[str, Verdict] = {}
    for verdict in judged:
        by_factor.setdefault(verdict.motif.name.upper(), verdict)
    others = list(by_factor.values())[1:]
    openings = ("Also direct", "Weakly or broadly central", "Central only through other sites", "Not central")
    return [
        f"{opening}: {examples(names, 5)}."
        for binding, opening in zip(BINDINGS, openings, strict=True)
        if (names := [verdict.motif.name for verdict in others if verdict.binding == binding])
    ]
