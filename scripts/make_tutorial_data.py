"""Simulate the tutorials' own data: experiments on eight factors, each called by a sharp and a blunt peak finder.

A site follows its JASPAR matrix at the conserved positions and is random at the others, so the model that weighs
positions by their conservation, MATCH, should win. A minority of the peaks has a site, which keeps the AUCs below 1.
"""

import gzip
from pathlib import Path

import numpy as np

import sitesift
from sitesift.core.sequences import decode

FOLDER = Path(__file__).parents[1] / "docs/tutorials/data"
FACTORS = ("CTCF", "ESR1", "HNF4A", "IRF9", "REST", "RFX3", "SRF", "TP53")
PEAKS = 300
PEAK_SPAN = 220
SITE_SHARE = 0.28
CONSERVED = 0.85  # the least frequency of a conserved position's commonest base
GC = 0.44
FINDERS = {"sharp": ("narrowPeak", 8, 80), "blunt": ("bed", 35, 140)}  # extension, error of the summit, half-width

random = np.random.default_rng(2027)


def plant_sites(letters: np.ndarray, motif: sitesift.Motif, centres: np.ndarray) -> None:
    for centre in centres[random.random(PEAKS) < SITE_SHARE]:
        for place, row in enumerate(motif.frequencies, centre - motif.width // 2):
            if row.max() >= CONSERVED:
                letters[place] = random.choice(4, p=row)


def write_calls(factor: str, centres: np.ndarray) -> None:
    for finder, (extension, error, half_width) in FINDERS.items():
        lines = []
        for centre in centres[random.random(PEAKS) < 0.95]:
            summit = centre + round(random.normal(0, error))
            half = round(half_width * random.uniform(0.8, 1.2))
            score = random.integers(100, 999)
            row = ["chrSim", summit - half, summit + half, ".", score, "."]
            if extension == "narrowPeak":
                row += [score / 10, -1, -1, half]
            lines.append("\t".join(map(str, row)) + "\n")
        (FOLDER / finder).mkdir(parents=True, exist_ok=True)
        (FOLDER / finder / f"{factor}.{extension}").write_text("".join(lines))


def write_differential_peaks(centres: dict[str, np.ndarray]) -> None:
    """As DiffBind writes them: the peaks of one factor gain, those of another lose, and those of two stay."""
    lines = ["seqnames\tstart\tend\tFold\tFDR\n"]
    for factor, change in {"IRF9": 2, "SRF": -2, "REST": 0, "RFX3": 0}.items():
        for centre in centres[factor]:
            fdr = 10 ** -random.uniform(2, 9) if change else random.uniform(0.2, 1)
            lines.append(f"chrSim\t{centre - 99}\t{centre + 100}\t{random.normal(change, 0.3):.2f}\t{fdr:.2g}\n")
    (FOLDER / "differential.tsv").write_text("".join(lines))


def write_neighbours() -> None:
    """Genes for the ChIP-seq tutorial, on the chromosome of the demo's simulated peaks."""
    lines = [
        f'chrPeaks\tsimulated\tgene\t{start}\t{start + 2000}\t.\t+\t.\tgene_id "NEAR{number:02}";\n'
        for number, start in enumerate(range(1800, 295_000, 6000), 1)
    ]
    (FOLDER / "neighbours.gtf").write_text("".join(lines))


if __name__ == "__main__":
    motifs = {motif.name.upper(): motif for motif in reversed(sitesift.jaspar().motifs)}
    period = PEAK_SPAN * len(FACTORS)  # the factors take turns along the chromosome
    letters = random.choice(4, period * (PEAKS + 2), p=np.array([1 - GC, GC, GC, 1 - GC]) / 2).astype(np.uint8)
    centres = {factor: period * np.arange(1, PEAKS + 1) + turn * PEAK_SPAN for turn, factor in enumerate(FACTORS)}
    for factor in FACTORS:
        plant_sites(letters, motifs[factor], centres[factor])
        write_calls(factor, centres[factor])
    write_differential_peaks(centres)
    write_neighbours()
    genome = f">chrSim simulated\n{decode(letters)}\n"
    (FOLDER / "genome.fa.gz").write_bytes(gzip.compress(genome.encode(), mtime=0))
    rows = "".join(f"{factor}\t{motifs[factor].id}\n" for factor in FACTORS)
    (FOLDER / "motifs.tsv").write_text(f"experiment\tmotif\n{rows}")
