"""sitesift promoters"""

from dataclasses import dataclass
from pathlib import Path

from sitesift.analyses.promoters.analysis import PromotersOptions, PromotersResult, promoters
from sitesift.arguments import Command, GenomeInput
from sitesift.core.errors import OptionError
from sitesift.core.genes import Annotation, Expression, GeneList
from sitesift.core.options import option
from sitesift.core.sequences import SequenceSet
from sitesift.formats.annotation import read_annotation
from sitesift.formats.fasta import read_sequences
from sitesift.formats.genes import read_expression, read_gene_list
from sitesift.formats.output import Staging


@dataclass(frozen=True, kw_only=True)
class Arguments(PromotersOptions, GenomeInput, Command):
    expression: Path | None = option(None, "Table of DESeq2, edgeR or limma, with all tested genes.")
    genes: Path | None = option(None, "Instead of a table: a list of the Yes genes, by id or symbol.")
    no_genes: Path | None = option(None, "List of the No genes; by default the unchanged, or all other, genes.")
    annotation: Path | None = option(None, "Gene annotation of the genome: GTF, GFF3 or BED.")
    promoters: Path | None = option(None, "Instead of annotation and genome: promoter FASTA named by gene.")

    def run(self, staged: Staging) -> PromotersResult:
        genes, no_genes = self._read_genes(), read_gene_list(self.no_genes) if self.no_genes else None
        options, name = self.options(PromotersOptions), self.label(self.expression, self.genes)
        return promoters(genes, self._read_known(), options, genome=self.open_genome(), no_genes=no_genes, name=name)

    def _read_genes(self) -> Expression | GeneList:
        if self.expression and not self.genes:
            return read_expression(self.expression)
        if self.genes and not self.expression:
            return read_gene_list(self.genes)
        raise OptionError("give either --expression or --genes.")

    def _read_known(self) -> Annotation | SequenceSet:
        if self.annotation and self.genome and not self.promoters:
            return read_annotation(self.annotation)
        if self.promoters and not self.annotation:
            return read_sequences(self.promoters, whole_headers=True)
        raise OptionError("give either --annotation with --genome, or --promoters.")
