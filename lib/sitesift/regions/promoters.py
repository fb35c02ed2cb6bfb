"""The promoters of genes: cut from a genome by an annotation, or picked from a file of ready ones."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sitesift.core.errors import OptionError
from sitesift.core.genes import Annotation
from sitesift.core.options import Options, argument, option
from sitesift.core.regions import Genome, Regions
from sitesift.core.sequences import SequenceSet, reverse_complement
from sitesift.genes.ids import named_genes
from sitesift.regions.windows import fetch, region_table

BED_COLUMNS = ["chrom", "start", "end", "name", "score", "strand"]


@dataclass(frozen=True, kw_only=True)
class PromoterWindow(Options):
    upstream: int = option(1000, "Bases of promoter before the transcription start.", 0, 100_000)
    downstream: int = option(100, "Bases of promoter from the transcription start on.", 0, 100_000)


def genes_with_promoters(known: Annotation | SequenceSet, options: PromoterWindow) -> Annotation:
    """The genes of an annotation, or of ready promoters whose whole headers name them."""
    both = f"{argument('upstream')} and {argument('downstream')}"
    if options.upstream + options.downstream < 10:
        raise OptionError(f"{both} must add up to at least 10 bases.")
    if isinstance(known, Annotation):
        return known
    if (options.upstream, options.downstream) != (PromoterWindow.upstream, PromoterWindow.downstream):
        raise OptionError(f"{both} cannot change ready promoters.")
    return named_genes(known)


def promoters_of(
    genes: pd.DataFrame, known: Annotation | SequenceSet, genome: Genome | None, options: PromoterWindow
) -> tuple[SequenceSet, pd.DataFrame]:
    """For rows of `genes_with_promoters`: the promoters, named by gene, and their places as BED6 if they were cut."""
    if isinstance(known, Annotation):
        return _cut(genes, known.source, genome, options)
    picked = known.take(genes.sequence.to_numpy())
    return replace(picked, names=genes.gene.to_numpy(object)), pd.DataFrame(columns=BED_COLUMNS)


def _cut(
    genes: pd.DataFrame, source: str, genome: Genome | None, options: PromoterWindow
) -> tuple[SequenceSet, pd.DataFrame]:
    starts = np.where(genes.strand == "+", genes.tss - options.upstream, genes.tss + 1 - options.downstream)
    table = genes.assign(start=starts, end=starts + options.upstream + options.downstream, summit=genes.tss)
    [sequences] = fetch(genome, [Regions(table.assign(name=genes.gene), source)])
    strands = genes.set_index("gene").strand.loc[sequences.names].to_numpy()
    for index in np.flatnonzero(strands == "-").tolist():
        sequences[index][:] = reverse_complement(sequences[index])
    regions = region_table(sequences).assign(score=0, strand=strands).sort_values(BED_COLUMNS, ignore_index=True)
    unplaced = SequenceSet.unknown(sequences.lengths, sequences.names, source)  # offsets now follow each gene's strand
    return replace(unplaced, letters=sequences.letters, notices=sequences.notices), regions
