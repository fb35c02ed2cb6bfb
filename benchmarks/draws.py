"""How often Site enrichment ranks a ChIP-seq experiment's own motif first, over several draws of its peaks.

TABLE has a row per experiment: `file`, a FASTA file of 200 bp peak windows; `jaspar_id`; and perhaps `wide_file`, of
2 kb windows. Paths are relative to the table. Rows whose motif is not of the taxon belong to another run.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

import sitesift
from sitesift import SequenceSet
from sitesift.motifs.lookalikes import SIMILARITY
from sitesift.motifs.similarity import Targets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--taxon", default="vertebrates")
    parser.add_argument("--peaks", type=int, default=30, help="off-centre cases have twice as many, against ten times")
    parser.add_argument("--draws", type=int, default=5)
    arguments, options = parser.parse_args(), sitesift.EnrichOptions(max_q=0, threads=2)
    library = sitesift.jaspar(arguments.taxon)
    ids = np.array([motif.id for motif in library])
    targets = Targets(library.motifs)
    table = pd.read_csv(arguments.table, sep="\t", keep_default_na=False).query("jaspar_id in @ids")
    own = sitesift.select_motifs(library, list(table.jaspar_id))
    alike = {motif.id: set(ids[targets.align(motif).similarity >= SIMILARITY]) for motif in own}
    random = np.random.default_rng(0)

    def read(path: str) -> SequenceSet:
        return sitesift.read_sequences(arguments.table.parent / path)

    def off_centre(wide: SequenceSet) -> SequenceSet:
        return wide.cut(np.arange(len(wide)), random.integers(100, 900, len(wide)), 1000)

    def drawn(sequences: SequenceSet, times: int) -> SequenceSet:
        return sequences.take(random.permutation(len(sequences))[: times * arguments.peaks])

    def is_first(id: str, yes: SequenceSet, no: SequenceSet | None) -> bool:
        return sitesift.enrich(yes, no, library, options).enrichment.motif_id[0] in alike[id]

    narrow = [(row.jaspar_id, read(row.file)) for row in table.itertuples()]
    wide = [(row.jaspar_id, off_centre(read(row.wide_file))) for row in table.itertuples() if row.wide_file]
    others = {id: SequenceSet.concatenate([one for other, one in wide if other not in alike[id]]) for id, _ in wide}
    for _ in range(arguments.draws):
        alone = sum(is_first(id, drawn(peaks, 1), None) for id, peaks in narrow)
        against = sum(is_first(id, drawn(peaks, 2), drawn(others[id], 10)) for id, peaks in wide)
        print(f"{alone} of {len(narrow)} against shuffles, {against} of {len(wide)} off-centre", flush=True)


if __name__ == "__main__":
    main()
