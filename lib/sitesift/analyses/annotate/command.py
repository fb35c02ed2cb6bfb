"""sitesift annotate"""

from dataclasses import dataclass
from pathlib import Path

from sitesift.analyses.annotate.analysis import AnnotateResult, annotate
from sitesift.analyses.annotate.options import AnnotateOptions
from sitesift.arguments import Command, GenomeInput, MotifInputs
from sitesift.core.errors import OptionError
from sitesift.core.options import argument, option, required
from sitesift.formats.annotation import read_annotation
from sitesift.formats.genes import read_expression
from sitesift.formats.output import Staging
from sitesift.formats.peaks import read_peaks


@dataclass(frozen=True, kw_only=True)
class Arguments(AnnotateOptions, MotifInputs, GenomeInput, Command):
    peaks: Path = required("Peaks: narrowPeak, BED, or the output of MACS, SISSRs, HOMER or GEM.")
    annotation: Path = required("Gene annotation of the peaks' assembly: GTF, GFF3 or BED.")
    expression: Path | None = option(None, "Table of DESeq2, edgeR or limma, with all tested genes.")

    def run(self, staged: Staging) -> AnnotateResult:
        name = self.label(self.peaks)
        wants_sites = bool(self.motif or self.motif_table or self.motifs)
        if wants_sites and not self.genome:
            raise OptionError(f"the peaks' best sites need the genome: give {argument('genome')}.")
        motifs = self.chosen_motifs(self.read_library(), name) if wants_sites else None
        peaks = read_peaks(self.peaks, **self.reading("peaks"))
        expression = read_expression(self.expression, **self.reading("expression")) if self.expression else None
        return annotate(
            peaks,
            read_annotation(self.annotation),
            self.options(AnnotateOptions),
            expression=expression,
            motifs=motifs,
            genome=self.open_genome(),
            name=name,
        )
