"""sitesift regulators"""

from dataclasses import dataclass
from pathlib import Path

from sitesift.analyses.regulators.analysis import RegulatorsResult, regulators
from sitesift.analyses.regulators.options import RegulatorsOptions
from sitesift.arguments import Command, LibraryInputs
from sitesift.core.genes import GeneList
from sitesift.core.options import option, required
from sitesift.formats.columns import Columns
from sitesift.formats.genes import read_expression, read_gene_list
from sitesift.formats.network import read_network
from sitesift.formats.output import Staging
from sitesift.formats.phospho import read_phospho


@dataclass(frozen=True, kw_only=True)
class Arguments(RegulatorsOptions, LibraryInputs, Command):
    factors: Path = required("factors.tsv of Site enrichment or Factor activity, or a list of gene symbols.")
    network: Path = required("Directed network: SIF, or a table of SIGNOR, OmniPath or with source and target columns.")
    phospho: Path | None = option(None, "Phosphoproteomics table, per protein or site, of labels or log2 fold changes.")
    condition: str | None = option(None, "The condition to use, if the factors are those of Factor activity.")
    genes: Path | None = option(None, "genes.tsv of Promoter sets, or an expression table, for the nodes' own changes.")
    expressed: Path | None = option(None, "List of expressed genes, to which the network is restricted.")
    universe: Path | None = option(None, "List of all genes that could have been factors; by default the library's.")
    keep_transcriptional: bool = option(False, "Keep the edges that the network marks as transcriptional.")
    source_column: str | None = option(None, "Network table: column of the acting nodes, if it has an unusual name.")
    target_column: str | None = option(None, "Network table: column of the nodes acted on.")
    phospho_gene_column: str | None = option(None, "Phosphoproteomics: column of gene symbols, if not found by name.")
    phospho_value_column: tuple[str, ...] = option(
        (), "Phosphoproteomics: column of values; twice for two compartments."
    )
    phospho_significance_column: tuple[str, ...] = option((), "Phosphoproteomics: significance of each value column.")

    def run(self, staged: Staging) -> RegulatorsResult:
        factors = read_gene_list(
            self.factors, symbols=True, columns=self.columns("factors"), contrast=self.condition or self.contrast
        )
        ends = self._columns("network", source=self.source_column, target=self.target_column)
        network = read_network(self.network, self.keep_transcriptional, columns=ends)
        universe = self._all_genes(self.universe, "universe") if self.universe else self.read_library()
        expressed = self._all_genes(self.expressed, "expressed") if self.expressed else None
        columns = self._columns(
            "phospho",
            protein=self.phospho_gene_column,
            log2_fold_change=self.phospho_value_column,
            significant=self.phospho_significance_column,
        )
        phospho = read_phospho(self.phospho, columns=columns, contrast=self.contrast) if self.phospho else None
        genes = read_expression(self.genes, **self.reading("genes")) if self.genes else None
        options, name = self.options(RegulatorsOptions), self.label(self.factors)
        return regulators(
            factors, network, universe, options, expressed=expressed, phospho=phospho, genes=genes, name=name
        )

    def _columns(self, table: str, **by_own_option: str | tuple[str, ...] | None) -> Columns:
        return {**{role: names for role, names in by_own_option.items() if names}, **self.columns(table)}

    def _all_genes(self, path: Path, table: str) -> GeneList:
        return read_gene_list(path, symbols=True, columns=self.columns(table), whole=True)
