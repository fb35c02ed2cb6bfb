"""The options of Peak targets."""

from dataclasses import dataclass

from sitesift.core.options import Options, option
from sitesift.regions.windows import WIDTH


@dataclass(frozen=True, kw_only=True)
class AnnotateOptions(Options):
    reach: int | None = option(
        None,
        "Peaks count for a gene up to this many bp from a start; by default 100,000, or less in a compact genome.",
        100,
        2_000_000,
    )
    upstream: int = option(1000, "Bases of promoter before a transcription start.", 0, 100_000)
    downstream: int = option(100, "Bases of promoter from a transcription start on.", 0, 100_000)
    max_padj: float = option(0.05, "A regulated gene's adjusted p-value is below this.", 0, 1)
    min_log2_fold_change: float = option(0.0, "A regulated gene changes by more than this; 1 is twofold.", 0, 100)
    factor_lost: bool = option(False, "The expression table is of a knock-down or knock-out against its control.")
    width: int = option(WIDTH, "Window around each summit, in bp, in which the best site is sought.", 10, 100_000)
    p_value: float = option(1e-4, "A site's score has at most this p-value.", 1e-12, 1)
