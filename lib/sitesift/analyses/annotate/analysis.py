"""Peak targets: which genes do the peaks belong to, and does the factor activate or repress them?"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sitesift.analyses.annotate.answer import location_sentence, target_sentences
from sitesift.analyses.annotate.function import ALPHA, Function, direction_tests, function_of
from sitesift.analyses.annotate.locations import Features
from sitesift.analyses.annotate.options import AnnotateOptions
from sitesift.analyses.annotate.potential import Domains, usual_reach
from sitesift.analyses.annotate.responses import responses
from sitesift.analyses.annotate.sites import PeakSites, peak_sites
from sitesift.core.genes import Annotation, Expression, GeneList
from sitesift.core.motif import MotifLibrary
from sitesift.core.regions import Genome, Regions
from sitesift.core.result import Output, Result
from sitesift.core.wording import counted
from sitesift.core.work import one_blas_thread
from sitesift.genes.nearest import GeneStarts, points
from sitesift.stats.ranking import best_first

NEAR = 0.1  # of the reach: a peak this near to a gene's start binds it, even if another gene's is nearer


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

    peak_table = _peak_table(given, found, sites, place)
    genes = _ranked(genes if sites else genes.drop(columns="peaks_with_site"))
    function = function_of(tests, options.factor_lost)
    chance = features.chance_shares()
    targets = target_sentences(genes, tests, function, options.factor_lost)
    return AnnotateResult(
        dataset=name,
        answer=f"{targets} {location_sentence(peak_table, chance)}",
        notices=(*notices, *(sites.notices if sites else ())),
        options=options,
        peaks=peak_table,
        all_genes=genes,
        tests=tests,
        function=function,
        reach=reach,
        chance_locations=chance,
        annotation_source=annotation.source,
        motifs=motifs,
        site_share=len(sites.table) / sites.searched if sites else None,
    )


def _peak_notices(given: pd.DataFrame, distinct: pd.DataFrame) -> list[str]:
    notices = []
    if repeats := len(given) - len(distinct):
        notices.append(f"For the genes, {counted(repeats, 'row')} repeating an earlier summit counted once.")
    if missing := int((~distinct.has_summit).sum()):
        notices.append(f"No summits are given for {counted(missing, 'peak')}; midpoints were used.")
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
