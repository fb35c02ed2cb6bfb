"""Site enrichment on ChIP-seq peaks with their genome: its independent signals, and its shares of peaks with a site."""

import argparse
from pathlib import Path

import numpy as np
from truth import Truth

import sitesift

LISTED = 5  # a co-factor counts as found among this many signals other than the factor's own


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of docs/benchmarks.md")
    truth = Truth(parser.parse_args().data)
    genome = sitesift.open_genome(truth.folder / "human/hg19_chr20.fa.gz")
    found, own_first, signals, share_gaps = [], [], [], []
    for one in truth.experiments():
        if not one.cofactors and not one.is_strong:
            continue
        table = sitesift.enrich(one.peaks, genome=genome).enrichment
        if one.is_strong:
            [verdict] = sitesift.locations(one.peaks, one.motif_id, genome=genome).verdicts
            share_gaps.append(abs(table.set_index("motif_id").yes_share[one.motif_id] - verdict.excess_share))
        if one.cofactors:
            leaders = table[table.independent].drop_duplicates("group").motif_id
            others = leaders[~leaders.isin(one.own)].head(LISTED)
            found += [others.isin(motifs).any() for motifs in one.cofactors]
            own_first.append(table.motif_id[0] in one.own)
            signals.append(len(leaders))
    print(f"Co-factors found: {sum(found)} of {len(found)}. Own motif first: {sum(own_first)} of {len(own_first)}.")
    print(f"Median signals: {np.median(signals):g}. Most: {max(signals)}.")
    near = sum(gap <= 0.1 for gap in share_gaps)
    print(f"Share within 10 points of the central excess: {near} of {len(share_gaps)}; at most {max(share_gaps):.2f}.")


if __name__ == "__main__":
    main()
