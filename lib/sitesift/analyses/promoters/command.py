"""sitesift promoters"""

from dataclasses import dataclass
from pathlib import Path

from sitesift.analyses.promoters.analysis import PromotersOptions, PromotersResult, promoters
from sitesift.arguments import Command, PromoterInputs
from sitesift.core.errors import OptionError
from sitesift.core.genes import Expression, GeneList
from sitesift.core.options import argument, option
from sitesift.formats.genes import read_expression, read_gene_list
from sitesift.formats.output import Staging


@dataclass(frozen=True, kw_only=True)
class Arguments(PromotersOptions, PromoterInputs, Command):
    expression: Path | None = option(None, "Table of DESeq2, edgeR or limma, with all tested genes.")
    genes: Path | None = option(None, "Instead of a table: a list of the Yes genes, by id or symbol.")
    no_genes: Path | None = option(None, "List of the No genes; by default the unchanged, or all other, genes.")

    def run(self, staged: Staging) -> PromotersResult:
        genes = self._read_genes()
        no_genes = read_gene_list(self.no_genes, **self.reading("no_genes")) if self.no_genes else None
        options, name = self.options(PromotersOptions), self.label(self.expression, self.genes)
        return promoters(genes, self.read_known(), options, genome=self.open_genome(), no_genes=no_genes, name=name)

    def _read_genes(self) -> Expression | GeneList:
        if self.expression and not self.genes:
            return read_expression(self.expression, **self.reading("expression"))
        if self.genes and not self.expression:
            return read_gene_list(self.genes, **self.reading("genes"))
        raise OptionError(f"give either {argument('expression')} or {argument('genes')}.")
