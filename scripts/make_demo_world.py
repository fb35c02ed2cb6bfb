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
DRIVERS = ("MA0653.1", "MA0107.1", "MA0051.2")  # two families in the up genes' promoters: IRF9 and IRF2, and RELA
UP_SYMBOLS, UNCHANGED_SYMBOLS = ("IRF9", "PHOSPHATASE1"), ("RELA", "IRF2", "KINASE1")  # of the genes that have one
KINASES, HUBS = 150, 4
PRIMARY, PARTNER, GAP = "MA0047.4", "MA0114.5", 7  # FOXA2 at the summits, and HNF4A beside it

random = np.random.default_rng(2027)
motifs = {motif.id: motif for motif in sitesift.jaspar()}
FACTORS = sorted({motif.name for motif in motifs.values() if motif.name.isupper() and ":" not in motif.name})[::3]
RELATIVES = ["IRF2", "IRF3", "IRF4", "IRF7", "IRF8", "IRF9", "STAT1", "STAT2", "RELA", "REL", "NFKB1", "SRF"]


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


def regulons(names: list[str], is_up: np.ndarray) -> None:
    """Most known targets of IRF9 and RELA go up. Those of their look-alikes and of other factors are any genes."""
    own = np.random.default_rng(10)
    rows: list[tuple[object, ...]] = [("source", "target", "weight")]
    for factor in sorted({*FACTORS[::8], *RELATIVES}):
        odds = np.where(is_up, 12.0 if factor in ("IRF9", "RELA") else 1.0, 1.0)
        rows += [(factor, target, 1) for target in sorted(own.choice(names, 20, replace=False, p=odds / odds.sum()))]
    write("regulons.tsv", rows)


def genes() -> np.ndarray:
    """A chromosome of genes. The up genes are richer in GC, as real ones often differ."""
    parts, annotation, first_driver_sites = [], [], []
    table: list[tuple[object, ...]] = [("gene", "log2FoldChange", "padj")]
    up_genes = set(random.choice(GENES, UP_GENES, replace=False))
    symbols = dict(zip(sorted(up_genes), UP_SYMBOLS, strict=False))
    symbols |= dict(zip(sorted(set(range(GENES)) - up_genes), UNCHANGED_SYMBOLS, strict=False))
    regulons([f"SIM{number + 1:03}" for number in range(GENES)], np.isin(range(GENES), list(up_genes)))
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
        attributes = f'gene_id "{name}";' + (f' gene_name "{symbols[number]}";' if number in symbols else "")
        annotation.append(("chrGenes", "simulated", "gene", first, last, ".", strand, ".", attributes))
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


def network() -> list[tuple[str, str, int, str]]:
    """Source, target, sign and site. KINASE1 acts on the IRF family, but the hubs reach more of the drivers than it."""
    own = np.random.default_rng(11)
    factors = sorted({*FACTORS, *RELATIVES})
    kinases = [f"KINASE{number}" for number in range(3, KINASES)]
    pairs = [("RECEPTOR1", "KINASE1", 1), ("RECEPTOR1", "KINASE2", 1), ("PHOSPHATASE1", "KINASE1", -1)]
    pairs += [("KINASE1", target, 1) for target in ("IRF9", "IRF9", "STAT1", "STAT2", "IRF7", *own.choice(kinases, 2))]
    pairs += [("KINASE2", target, 1) for target in ("RELA", "RELA", "REL", *own.choice(factors, 2))]
    for hub in range(1, HUBS + 1):
        targets = [*own.choice(RELATIVES, 8, replace=False), *own.choice(factors, 60), *own.choice(kinases, 15)]
        pairs += [(f"HUB{hub}", target, own.choice([1, -1])) for target in targets]
    fame = 1 / np.arange(3, len(kinases) + 3)  # a few kinases have many substrates, and most have few
    for target in [*factors, *factors, *RELATIVES, *kinases, *(f"HUB{hub}" for hub in range(1, HUBS + 1))]:
        pairs.append((own.choice(kinases, p=fame / fame.sum()), target, own.choice([1, 1, -1])))
    return sorted((source, target, sign, f"S{10 + number}") for number, (source, target, sign) in enumerate(pairs))


def signalling() -> None:
    """The network as a table with sites and as SIF, and the phosphoproteomics by site and by protein."""
    own = np.random.default_rng(12)
    rows = network()
    table: list[tuple[object, ...]] = [("source", "target", "sign", "mechanism", "residue")]
    sites: list[tuple[object, ...]] = [("gene", "site", "log2FC", "padj")]
    labels: dict[str, str] = {}
    for source, target, sign, site in rows:
        table.append(
            (source, target, sign, "dephosphorylation" if "PHOSPHATASE" in source else "phosphorylation", site)
        )
        is_driven = source in ("RECEPTOR1", "KINASE1", "KINASE2")
        if is_driven or own.random() < 0.5:
            change = own.normal(1.8 * is_driven, 0.6)
            sites.append((target, site, f"{change:.2f}", f"{min(10 ** (0.6 - 2 * abs(change)), 1):.2g}"))
            if abs(change) > 1 or target not in labels:
                labels[target] = "p" if abs(change) <= 1 else "p-up" if change > 0 else "p-dn"
    write("network.tsv", table)
    write("network.sif", sorted({(row[0], "activates" if row[2] > 0 else "inhibits", row[1]) for row in rows}))
    write("phosphosites.tsv", sites)
    by_compartment = [(name, *(("p", label) if name in RELATIVES else (label, ""))) for name, label in labels.items()]
    write("phospho.tsv", [("gene", "cytoplasm", "nucleus"), *sorted(by_compartment)])


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    write("genome.fa.gz", [(">chrGenes simulated",), (decode(genes()),), (">chrPeaks simulated",), (decode(peaks()),)])
    signalling()
