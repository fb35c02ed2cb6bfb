"""sitesift regulators"""

from dataclasses import dataclass
from pathlib import Path

from sitesift.analyses.regulators.analysis import RegulatorsOptions, RegulatorsResult, regulators
from sitesift.arguments import Command, LibraryInputs
from sitesift.core.options import option, required
from sitesift.formats.genes import read_gene_list
from sitesift.formats.network import read_network
from sitesift.formats.output import Staging
from sitesift.formats.phospho import read_phospho


@dataclass(frozen=True, kw_only=True)
class Arguments(RegulatorsOptions, LibraryInputs, Command):
    factors: Path = required("factors.tsv of Site enrichment, or a list of gene symbols, perhaps with weights.")
    network: Path = required("Directed network: SIF, or a table of SIGNOR, OmniPath or with source and target columns.")
    phospho: Path | None = option(None, "Phosphoproteomics table, per protein or site, of labels or log2 fold changes.")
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
        factors = read_gene_list(self.factors, symbols=True)
        network = read_network(self.network, self.keep_transcriptional, self.source_column, self.target_column)
        universe = read_gene_list(self.universe, symbols=True) if self.universe else self.read_library()
        expressed = read_gene_list(self.expressed, symbols=True) if self.expressed else None
        columns = self.phospho_gene_column, self.phospho_value_column, self.phospho_significance_column
        phospho = read_phospho(self.phospho, *columns) if self.phospho else None
        options, name = self.options(RegulatorsOptions), self.label(self.factors)
        return regulators(factors, network, universe, options, expressed=expressed, phospho=phospho, name=name)
