"""Peak targets: which genes do the peaks belong to, and does the factor activate or repress them?"""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from sitesift.analyses.annotate.function import FEWEST_GENES, direction_tests
from sitesift.analyses.annotate.locations import PROMOTER, Features
from sitesift.analyses.annotate.options import AnnotateOptions
from sitesift.analyses.annotate.potential import Domains, usual_reach
from sitesift.analyses.annotate.responses import DOWN, UP, responses
from sitesift.analyses.annotate.sites import PeakSites, peak_sites
from sitesift.core.genes import Annotation, Expression, GeneList
from sitesift.core.motif import MotifLibrary
from sitesift.core.regions import Genome, Regions
from sitesift.core.result import Output, Result
from sitesift.core.wording import counted, examples, stated
from sitesift.core.work import one_blas_thread
from sitesift.genes.nearest import GeneStarts, points
from sitesift.stats.ranking import best_first

ALPHA = 0.05
NEAR = 0.1  # of the reach: a peak this near to a gene's start binds it, even if another gene's is nearer

Function = Literal["activates", "represses", "both", "no evidence", "not tested"]


@dataclass(frozen=True, kw_only=True, eq=False)
class AnnotateResult(Result):
    TOOL = "annotate"

    options: AnnotateOptions
    peaks: pd.DataFrame
    all_genes: pd.DataFrame  # every gene of the annotation, the targets first, then by potential
    tests: pd.DataFrame | None  # of the up and the down genes; None without an expression table
    function: Function
    reach: int
    chance_locations: pd.Series  # the share of each location among evenly spaced places on the peaks' chromosomes
    annotation_source: str
    motifs: MotifLibrary | None
    site_share: float | None  # of the summits in the genome

    @property
    def genes(self) -> pd.DataFrame:
        """The genes with a peak within reach."""
        return self.all_genes[self.all_genes.peaks > 0].drop(
            columns=["mean_expression", "on_peak_chromosome"], errors="ignore"
        )

    @property
    def targets(self) -> GeneList:
        """The target genes, best first, as `promoters` takes them."""
        return GeneList(tuple(self.all_genes.gene[self.all_genes.target]), source=self.dataset)

    def files(self) -> dict[str, Output | None]:
        genes = self.all_genes
        seen = genes if self.tests is None else genes[genes.padj.notna()]
        return {
            "peaks.tsv": self.peaks,
            "genes.tsv": self.genes,
            "targets.txt": genes.loc[genes.target, ["gene"]],
            "goseq.tsv": seen[["gene", "target"]],
            "tests.tsv": self.tests,
        }


@one_blas_thread
def annotate(
    peaks: Regions,
    annotation: Annotation,
    options: AnnotateOptions | None = None,
    *,
    expression: Expression | None = None,
    motifs: MotifLibrary | None = None,
    genome: Genome | None = None,
    name: str = "dataset",
) -> AnnotateResult:
    """Each peak's nearest gene and each gene's peaks.

    With `motifs` and their `genome`, peaks get their best site. With `expression`, the targets are the bound genes that
    respond in a direction in which the factor is found to act.
    """
    options = options or AnnotateOptions()
    starts = GeneStarts.of(annotation)
    notices = [*peaks.notices, *annotation.notices, *starts.check(peaks.table.chrom, peaks.source, "peak")]
    reach = options.reach or usual_reach(starts)
    given = peaks.table.reset_index(drop=True)
    place = given.groupby(["chrom", "summit"]).ngroup().to_numpy()
    distinct = given.take(np.unique(place, return_index=True)[1]).reset_index(drop=True)
    notices += _peak_notices(given, distinct)

    summits = points(distinct.chrom, distinct.summit)
    features = Features(starts, summits.chrom.unique(), options.upstream, options.downstream)
    found = starts.nearest(distinct.chrom, distinct.summit)
    found["location"] = np.where(found.gene == "", "", features.locate(summits))
    sites = peak_sites(replace(peaks, table=distinct), motifs, genome, options) if motifs else None
    if genome and not motifs:
        notices.append("No motif is named, so no sites were sought in the genome.")
    summits["has_site"] = summits.index.isin(sites.table.index if sites else [])

    domains = Domains(starts, reach)
    genes = annotation.table[["gene", "symbol"]].reset_index(drop=True).join(domains.genes(summits))
    is_near = (genes.nearest_peak <= NEAR * reach).to_numpy(bool, na_value=False)
    genes["bound"] = is_near | genes.gene.isin(found.gene[found.distance.abs() <= reach])
    genes["target"] = genes.bound
    tests = None
    if expression:
        responding = responses(expression, annotation, options)
        notices += responding.notices
        genes = genes.join(responding.table)
        genes["on_peak_chromosome"] = genes.index.isin(
            starts.table.row[starts.table.chrom.isin(summits.chrom.unique())]
        )
        tests = direction_tests(genes, summits, starts, domains)
        genes["target"] &= genes.response.isin(tests.direction[tests.adjusted_p <= ALPHA])

    result = AnnotateResult(
        dataset=name,
        answer="",
        notices=(*notices, *(sites.notices if sites else ())),
        options=options,
        peaks=_peak_table(given, found, sites, place),
        all_genes=_ranked(genes if sites else genes.drop(columns="peaks_with_site")),
        tests=tests,
        function=_function(tests, options.factor_lost),
        reach=reach,
        chance_locations=features.chance_shares(),
        annotation_source=annotation.source,
        motifs=motifs,
        site_share=len(sites.table) / sites.searched if sites else None,
    )
    return replace(result, answer=_answer(result))


def _peak_notices(given: pd.DataFrame, distinct: pd.DataFrame) -> list[str]:
    notices = []
    if repeats := len(given) - len(distinct):
        notices.append(f"For the genes, {counted(repeats, 'row')} repeating an earlier summit counted once.")
    if missing := int((~distinct.has_summit).sum()):
        notices.append(f"No summits are given for {counted(missing, 'peak')}; midpoints were used.")
    if "padj" in given:
        notices.append("All peaks of the differential table count for the genes, whether they change or not.")
    return notices


def _peak_table(given: pd.DataFrame, found: pd.DataFrame, sites: PeakSites | None, place: np.ndarray) -> pd.DataFrame:
    """A row for each of the given peaks, from the rows of their distinct summits."""
    table = given[["chrom", "start", "end", "summit"]].join(found.take(place).reset_index(drop=True))
    table = table.join(given.filter(["name", "strength", "log2_fold_change", "padj"]))
    return table.join(sites.table.reindex(place).reset_index(drop=True)) if sites else table


def _ranked(genes: pd.DataFrame) -> pd.DataFrame:
    """Targets come first. With an expression table, they are ordered by the product of two ranks, as in BETA."""
    product = 0
    if "padj" in genes:
        targets = genes[genes.target]
        product = targets.potential.round(9).rank(ascending=False) * targets.padj.rank()
    keys = genes[["target", "potential"]].astype(float).assign(merit=-product)
    return genes.loc[best_first(keys, "target", "merit", "potential").index].reset_index(drop=True)


def _function(tests: pd.DataFrame | None, factor_lost: bool) -> Function:
    if tests is None or tests.z.isna().all():
        return "not tested"
    directions = set(tests.direction[tests.adjusted_p <= ALPHA])
    if len(directions) != 1:
        return "both" if directions else "no evidence"
    return "activates" if directions == {DOWN if factor_lost else UP} else "represses"


def _answer(result: AnnotateResult) -> str:
    placed = result.peaks[result.peaks.gene != ""]
    genes = result.all_genes
    targets = genes[genes.target]
    first = examples(targets.symbol.where(targets.symbol != "", targets.gene).head(3))
    share = (placed.location == PROMOTER).mean()
    where = (
        f"Of {counted(len(placed), 'peak')}, {share:.0%} lie in promoters, against "
        f"{result.chance_locations[PROMOTER]:.0%} by chance."
    )
    if result.tests is None:
        leading = f", led by {first}" if first else ""
        return f"The peaks bind {counted(len(targets), 'gene')}{leading}. {where}"

    overlap = counted(int((genes.bound & genes.response.isin([UP, DOWN])).sum()), "gene")
    if result.function == "not tested":
        return (
            f"Whether the factor activates or represses cannot be tested: it takes {FEWEST_GENES} regulated and "
            f"{FEWEST_GENES} unchanged genes, and peaks near some. Both bound and regulated: {overlap}. {where}"
        )
    if result.function == "no evidence":
        return (
            "There is no evidence that the factor drives this response: its peaks gather no more at the up or down "
            f"genes than at unchanged ones ({stated('p', result.tests.adjusted_p.min())}). So the overlap of {overlap} "
            f"both bound and regulated may be chance, and none is called a direct target. {where}"
        )
    supported = result.tests[result.tests.adjusted_p <= ALPHA]
    evidence = " and ".join(f"{row.direction} ({stated('p', row.adjusted_p)})" for row in supported.itertuples())
    verb = "both activates and represses" if result.function == "both" else result.function
    condition = "is lost" if result.options.factor_lost else "is active"
    leading = f", led by {first}" if first else ""
    return (
        f"The factor {verb}: its peaks gather at the genes that go {evidence} when it {condition}. "
        f"Likely direct targets: {len(targets):,}{leading}. {where}"
    )
