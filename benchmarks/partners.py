"""Site enrichment on ChIP-seq peaks with their genome: its independent signals, and its shares of peaks with a site."""

import argparse
import os
from pathlib import Path

import numpy as np
from accuracy import experiments, lookalikes

import sitesift

LISTED = 5  # a co-factor counts as found among this many signals other than the factor's own


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=lambda name: Path(name).resolve(), help="the folder of docs/benchmarks.md")
    data = parser.parse_args().data
    os.chdir(data)
    genome, library = sitesift.open_genome("human/hg19_chr20.fa.gz"), sitesift.jaspar()
    found, own_first, signals, share_gaps = [], [], [], []
    for row in experiments(data).query("known_cofactors != '' or signal == 'strong'").itertuples():
        peaks = sitesift.read_peaks(row.peak_file)
        table = sitesift.enrich(peaks, None, library, genome=genome).enrichment
        if row.signal == "strong":
            central = sitesift.locations(peaks, sitesift.select_motifs(library, row.jaspar_id), genome=genome)
            share = table.set_index("motif_id").yes_share[row.jaspar_id]
            share_gaps.append(abs(share - central.verdicts[0].excess_share))
        if row.known_cofactors:
            own = lookalikes([row.jaspar_id])
            leaders = table[table.independent].drop_duplicates("group").motif_id.tolist()
            others = set([motif for motif in leaders if motif not in own][:LISTED])
            partners = (lookalikes([name]) - own for name in row.known_cofactors.split(","))
            found += [bool(motifs & others) for motifs in partners if motifs]
            own_first.append(table.motif_id[0] in own)
            signals.append(len(leaders))
    print(f"Co-factors found: {sum(found)} of {len(found)}. Own motif first: {sum(own_first)} of {len(own_first)}.")
    print(f"Median signals: {np.median(signals):g}. Most: {max(signals)}.")
    near = sum(gap <= 0.1 for gap in share_gaps)
    print(f"Share within 10 points of the central excess: {near} of {len(share_gaps)}; at most {max(share_gaps):.2f}.")


if __name__ == "__main__":
    main()
