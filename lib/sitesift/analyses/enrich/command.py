"""sitesift enrich"""

from dataclasses import dataclass
from pathlib import Path

from sitesift.analyses.enrich.analysis import EnrichOptions, EnrichResult, enrich
from sitesift.arguments import Command, LibraryInputs, YesNoInputs
from sitesift.core.options import option
from sitesift.formats.annotation import read_annotation
from sitesift.formats.fasta import no_sequences
from sitesift.formats.files import is_empty
from sitesift.formats.genes import read_expression
from sitesift.formats.output import Staging
from sitesift.formats.regulons import read_regulons


@dataclass(frozen=True, kw_only=True)
class Arguments(EnrichOptions, LibraryInputs, YesNoInputs, Command):
    genes: Path | None = option(None, "genes.tsv of Promoter sets, or an expression table, for own changes.")
    regulons: Path | None = option(
        None, "Factors' known targets: CollecTRI, DoRothEA, TRRUST, GMT, SIGNOR or OmniPath."
    )
    annotation: Path | None = option(
        None, "Gene annotation, GTF, GFF3 or BED, to name the targets by their nearest genes."
    )

    def run(self, staged: Staging) -> EnrichResult:
        yes, no = (no_sequences("yes"), None) if is_empty(self.yes) else self.read_sets()
        regulons = read_regulons(self.regulons, columns=self.columns("regulons")) if self.regulons else None
        genes = read_expression(self.genes, **self.reading("genes")) if self.genes else None
        motifs, options = self.read_library(), self.options(EnrichOptions)
        return enrich(
            yes,
            no,
            motifs,
            options,
            genome=self.open_genome(),
            genes=genes,
            regulons=regulons,
            annotation=read_annotation(self.annotation) if self.annotation else None,
            name=self.label(self.yes),
        )
