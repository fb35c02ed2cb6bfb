"""sitesift search"""

from dataclasses import dataclass, replace
from pathlib import Path

from sitesift.analyses.search.analysis import SearchOptions, SearchResult, Sites, search
from sitesift.arguments import Command, MotifInputs, RegionInputs
from sitesift.core import limits
from sitesift.core.motif import MotifLibrary
from sitesift.core.options import option
from sitesift.core.profile import Profile
from sitesift.core.regions import Regions
from sitesift.core.sequences import SequenceSet
from sitesift.formats.annotation import read_annotation
from sitesift.formats.fasta import no_sequences
from sitesift.formats.files import is_empty
from sitesift.formats.output import Staging
from sitesift.formats.stored import read_profile
from sitesift.motifs.factors import select_motifs


@dataclass(frozen=True, kw_only=True)
class Arguments(SearchOptions, MotifInputs, RegionInputs, Command):
    profile: Path | None = option(None, "Instead of motifs and a p-value: profile.tsv of Site enrichment.")
    annotation: Path | None = option(
        None, "Gene annotation, GTF, GFF3 or BED, for a table of the sites with their nearest genes."
    )

    def run(self, staged: Staging) -> SearchResult:
        name = self.label(self.peaks, self.sequences, self.genome)
        whole_genome = self.genome and not self.peaks and not self.sequences
        if is_empty(self.peaks or self.sequences):
            regions: Regions | SequenceSet | None = no_sequences("peaks" if self.peaks else "sequences")
        else:
            regions = None if whole_genome else self.read_regions(limits.SEARCHED_SEQUENCE_BASES)

        def write(sites: Sites) -> None:
            staged.write_sections("sites.bed", sites.bed, "chrom")
            if sites.table is not None:
                staged.write_sections("sites.tsv", sites.table, "chrom")

        motifs = self._read_motifs(self.wanted_motifs(name, self.peaks or self.sequences or self.genome))
        options = self.options(SearchOptions)
        annotation = read_annotation(self.annotation) if self.annotation else None
        return search(
            regions, motifs, options, genome=self.open_genome(), annotation=annotation, stream=write, name=name
        )

    def _read_motifs(self, wanted: list[str]) -> MotifLibrary | Profile:
        if not self.profile:
            return select_motifs(self.read_library(), wanted)
        profile = read_profile(self.profile, self.read_library())
        chosen = select_motifs(MotifLibrary(tuple(entry.motif for entry in profile.entries), profile.source), wanted)
        ids = {motif.id for motif in chosen}
        return replace(profile, entries=tuple(entry for entry in profile.entries if entry.motif.id in ids))
