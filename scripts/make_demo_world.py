"""Simulate the demo's small world: a genome with genes and peaks, an expression table, a network and phosphosites.

Only the matrices are real. Gene names other than the factors' are made up.
"""

import gzip
from pathlib import Path

import numpy as np

import sitesift
from sitesift.core.sequences import decode, reverse_complement

FOLDER = Path(__file__).parents[1] / "lib/sitesift/data/demo/simulated"
GENES, UP_GENES, GENE_SPAN = 160, 40, 1500
PEAKS, PEAK_SPAN, REPLICATES = 200, 1500, 6
DRIVERS = {"MA0653.1": "IRF9", "MA0107.1": "RELA", "MA0083.3": "SRF"}  # planted in the up genes' promoters
PRIMARY, PARTNER, GAP = "MA0047.4", "MA0114.5", 7  # FOXA2 at the summits, and HNF4A beside it

random = np.random.default_rng(2027)
motifs = {motif.id: motif for motif in sitesift.jaspar()}


def dna(length: int, gc: float) -> np.ndarray:
    return random.choice(4, length, p=np.array([1 - gc, gc, gc, 1 - gc]) / 2).astype(np.uint8)


def plant(letters: np.ndarray, motif_id: str, start: int) -> None:
    site = [random.choice(4, p=row / row.sum()) for row in motifs[motif_id].frequencies ** 1.5]
    letters[start : start + len(site)] = site


def write(name: str, rows: list[tuple[object, ...]]) -> None:
    text = "".join("\t".join(map(str, row)) + "\n" for row in rows).encode()
    (FOLDER / name).write_bytes(gzip.compress(text, mtime=0) if name.endswith(".gz") else text)


def driver_peaks(sites: list[int]) -> None:
    """Peaks on the planted sites of IRF9, and half as many anywhere among the genes."""
    own = np.random.default_rng(9)
    summits = [
        *(sites + own.integers(-20, 20, len(sites))),
        *own.integers(200, GENES * GENE_SPAN - 200, len(sites) // 2),
    ]
    rows = [("chrGenes", at - 125, at + 125, ".", 0, ".", own.integers(5, 99), -1, -1, 125) for at in sorted(summits)]
    write("IRF9.narrowPeak.gz", rows)


def genes() -> np.ndarray:
    """A chromosome of genes. The up genes are richer in GC, as real ones often differ."""
    parts, annotation, first_driver_sites = [], [], []
    table: list[tuple[object, ...]] = [("gene", "log2FoldChange", "padj")]
    up_genes = set(random.choice(GENES, UP_GENES, replace=False))
    for number in range(GENES):
        up, strand, name = number in up_genes, "+-"[number % 2], f"SIM{number + 1:03}"
        letters = dna(GENE_SPAN, random.normal(0.52 if up else 0.47, 0.05))
        for slot, motif_id in enumerate(DRIVERS):
            if up and random.random() < 0.75:
                start = 450 + 200 * slot + random.integers(170)
                plant(letters, motif_id, start)
                if slot == 0:
                    first_driver_sites.append(number * GENE_SPAN + (start if strand == "+" else GENE_SPAN - start))
        parts.append(letters if strand == "+" else reverse_complement(letters))
        first, last = (number * GENE_SPAN + offset for offset in ((1101, 1400) if strand == "+" else (101, 400)))
        annotation.append(("chrGenes", "simulated", "gene", first, last, ".", strand, ".", f'gene_id "{name}";'))
        change, padj = (
            (random.uniform(1.2, 4), 10 ** -random.uniform(2, 20)) if up else random.uniform((-0.4, 0.1), (0.4, 1))
        )
        table.append((name, f"{change:.3f}", f"{padj:.3g}"))
    write("genes.gtf", annotation)
    write("expression.tsv", table)
    driver_peaks(first_driver_sites)
    return np.concatenate(parts)


def peaks() -> np.ndarray:
    """A chromosome of bound sites, and replicate calls of them by a sharp and a blunt peak finder."""
    letters = dna(PEAK_SPAN * (PEAKS + 1), 0.42)
    sites = PEAK_SPAN * np.arange(1, PEAKS + 1)
    for site in sites:
        if random.random() < 0.85:
            plant(letters, PRIMARY, site - 4)
        if (chance := random.random()) < 0.5:
            plant(letters, PARTNER, site - 4 + motifs[PRIMARY].width + (GAP if chance < 0.25 else random.integers(60)))
    for replicate in range(1, REPLICATES + 1):
        for finder, blur, width, share in (("sharp", 10, 250, 1.0 if replicate == 1 else 0.8), ("blunt", 45, 500, 0.9)):
            rows = []
            for site in sites[random.random(PEAKS) < share]:
                summit, half = site + round(random.normal(0, blur)), round(random.uniform(0.4, 0.6) * width)
                rows.append(
                    ("chrPeaks", summit - half, summit + half, ".", 0, ".", random.integers(5, 99), -1, -1, half)
                )
            write(f"{finder}_{replicate}.narrowPeak.gz", rows)
    return letters


def network() -> None:
    """RECEPTOR1 and KINASE1 lie above all the drivers; the rest is wired at random."""
    factors = sorted({motif.name for motif in motifs.values() if motif.name.isupper() and ":" not in motif.name})[::3]
    kinases = [f"KINASE{number}" for number in range(4, 60)]
    edges = [("RECEPTOR1", "activates", "KINASE1"), ("PHOSPHATASE1", "inhibits", "KINASE1")]
    edges += [("KINASE1", "activates", factor) for factor in DRIVERS.values()]
    edges += [("KINASE2", "activates", "RELA"), ("KINASE2", "activates", "SRF"), ("KINASE3", "inhibits", "KINASE2")]
    for target in [*factors, *kinases[20:]]:
        edges.append(
            (
                random.choice(kinases[:20] if target in kinases else kinases),
                random.choice(["activates", "inhibits"]),
                target,
            )
        )
    write("network.sif", sorted(set(edges)))
    rows = [
        ("KINASE1", "p-up", "p-up"),
        ("RECEPTOR1", "p-up", ""),
        ("PHOSPHATASE1", "p-dn", "p"),
        ("RELA", "p", "p-up"),
    ]
    rows += [(kinase, random.choice(["p", "p-up", "p-dn"], p=[0.9, 0.05, 0.05]), "p") for kinase in kinases]
    write("phospho.tsv", [("gene", "cytoplasm", "nucleus"), *rows])


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    write("genome.fa.gz", [(">chrGenes simulated",), (decode(genes()),), (">chrPeaks simulated",), (decode(peaks()),)])
    network()
