"""The largest inputs that are accepted. docs/formats.md lists them for users."""

from sitesift.core.errors import InputError

MOTIF_WIDTH = 100
MOTIFS = 50_000
MOTIF_PAIRS = 400_000_000  # in one Motif comparison
REGIONS = 2_000_000
REGION_BASES = 1_000_000_000  # in one set of sequences or windows; a genome is streamed and may be larger
SEQUENCE_BASES = 1_000_000  # in one sequence of a set; a longer one is a chromosome
SEARCHED_SEQUENCE_BASES = 25_000_000  # the same for Site search, which also takes contigs and small genomes
PIPED_GENOME_BYTES = 50_000_000_000
CONDITIONS = 2_000
CONDITION_VALUES = 50_000_000  # regions or genes times conditions
CHROMOSOME_BASES = 2**31 - 1
LINE_LENGTH = 1_000_000  # of a table; a FASTA line may hold a whole chromosome
TABLE_BYTES = 500_000_000  # decompressed; for everything but genomes, annotations and sequence sets
ANNOTATION_BYTES = 10_000_000_000
NETWORK_NODES = 200_000
NETWORK_EDGES = 5_000_000


def refuse_past(limit: int, count: int, what: str, source: str, line: int | None = None) -> None:
    """Raise an InputError if `count` of `what` is more than `limit`."""
    if count > limit:
        raise InputError(f"more than {limit:,} {what}, which is the limit.", source, line)
