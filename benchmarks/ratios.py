"""The validation of Koschmann et al.: the expected motif's rank by raw and corrected ratios, beside our default.

Give each case as YES.fa NO.fa TAXON NAMES, where NAMES are the driving factors, separated by commas. A rank is that
of the best matrix that is a look-alike of one of theirs.
"""

import sys
from itertools import product
from pathlib import Path

import pandas as pd

import sitesift
from sitesift.motifs.lookalikes import SIMILARITY
from sitesift.motifs.similarity import Targets

CORRECTIONS = ("none", "lognormal", "beta_quantile", "beta_ratio")


def ranks(yes_path: str, no_path: str, taxon: str, names: str) -> dict[str, int]:
    library, sets = sitesift.jaspar(taxon), [sitesift.read_sequences(path) for path in (yes_path, no_path)]
    targets = Targets(library.motifs)
    drivers = sitesift.select_motifs(library, names.split(","))
    alike = sum(targets.align(motif).similarity >= SIMILARITY for motif in drivers)
    expected = [motif.id for motif, count in zip(library, alike, strict=True) if count]

    def rank(**options: str) -> int:
        table = sitesift.enrich(*sets, library, sitesift.EnrichOptions(max_q=0, **options)).enrichment
        return int(table.motif_id.isin(expected).argmax()) + 1

    published = {
        f"{model}, {count}, {correction}": rank(
            model=model, count=count, correction=correction, rank_by="corrected_ratio"
        )
        for model, count, correction in product(("match", "log_odds"), ("sites", "sequences"), CORRECTIONS)
    }
    return published | {"default": rank()}


if __name__ == "__main__":
    cases = [sys.argv[first : first + 4] for first in range(1, len(sys.argv), 4)]
    print(pd.DataFrame({Path(case[0]).name.partition(".")[0]: ranks(*case) for case in cases}).to_string())
