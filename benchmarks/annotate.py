"""Peak targets: distances against bedtools closest, false alarms and power of the activation test, and memory.

DATA has human/peaks, human/hg19_chr20_refseq.gtf.gz, yeast/peaks, yeast/sacCer3_orfs.gtf.gz and promoters/deg.
"""

import argparse
import io
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import ks_2samp
from workloads import run

import sitesift
from sitesift import AnnotateResult, Annotation, Expression, Regions

ANNOTATIONS = {"human": "hg19_chr20_refseq.gtf.gz", "yeast": "sacCer3_orfs.gtf.gz"}
SHIFT = 50_000
FEWEST_PEAKS = 100
REGULATED_SHARE = 0.08


def peak_sets(data: Path, species: str) -> list[Regions]:
    return [sitesift.read_peaks(path) for path in sorted((data / species / "peaks").iterdir())]


def closest(peaks: pd.DataFrame, gtf: Path, folder: Path) -> pd.DataFrame:
    """Each summit's signed distances to its nearest starts, by bedtools and with none of our annotation code."""
    lines = pd.read_csv(gtf, sep="\t", header=None, comment="#")
    lines = lines[lines[2] == "transcript"]
    tss = np.where(lines[6] == "+", lines[3], lines[4]) - 1
    starts = pd.DataFrame({0: lines[0], 1: tss, 2: tss + 1, 3: ".", 4: 0, 5: lines[6]})
    summits = pd.DataFrame({0: peaks.chrom, 1: peaks.summit, 2: peaks.summit + 1, 3: peaks.index})
    for name, table in (("a.bed", summits), ("b.bed", starts)):
        table.sort_values([0, 1]).to_csv(folder / name, sep="\t", header=False, index=False)
    command = ["bedtools", "closest", "-a", "a.bed", "-b", "b.bed", "-D", "b"]
    output = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    return pd.read_csv(io.StringIO(output), sep="\t", header=None, usecols=[3, 10], names=range(11))


def distances(data: Path, folder: Path) -> None:
    for species, file in ANNOTATIONS.items():
        sets = peak_sets(data, species)
        pooled = replace(sets[0], table=pd.concat([one.table for one in sets], ignore_index=True))
        peaks = sitesift.annotate(pooled, sitesift.read_annotation(data / species / file)).peaks
        expected = closest(peaks, data / species / file, folder)
        same = expected[expected[10].to_numpy() == peaks.distance[expected[3]].to_numpy()][3].nunique()
        print(f"{species}: {same:,} of {len(peaks):,} signed distances equal those of bedtools closest")


def simulated_table(genes: pd.Series, chances: np.ndarray, random: np.random.Generator) -> Expression:
    """Genes go up with these relative chances, and as many others go down."""
    count = round(REGULATED_SHARE * len(genes))
    up = random.choice(len(genes), count, replace=False, p=chances / chances.sum())
    down = random.choice(np.setdiff1d(np.arange(len(genes)), up), count, replace=False)
    change = np.zeros(len(genes))
    change[up] = 2
    change[down] = -2
    padj = np.where(change, 10 ** -random.uniform(2, 10, len(genes)), 0.5)
    return Expression(pd.DataFrame({"gene": genes, "symbol": "", "log2_fold_change": change, "padj": padj}))


def shifted(peaks: Regions, shift: int) -> Regions:
    table = peaks.table
    moved = table.assign(start=table.start + shift, end=table.end + shift, summit=table.summit + shift)
    return replace(peaks, table=moved[moved.start >= 0])


def published_test_fires(result: AnnotateResult) -> bool:
    """One-sided Kolmogorov-Smirnov tests of the potentials, as in BETA, with Bonferroni's correction for two."""
    genes = result.all_genes[result.all_genes.on_peak_chromosome]
    potentials = {response: genes.potential[genes.response == response] for response in ("up", "down", "unchanged")}
    tests = [ks_2samp(potentials[one], potentials["unchanged"], "less", "asymp") for one in ("up", "down")]
    return min(test.pvalue for test in tests) <= 0.025


def activation(data: Path, species: str, repeats: int) -> None:
    annotation = sitesift.read_annotation(data / species / ANNOTATIONS[species])
    genes = annotation.table.gene
    lengths = longest_transcripts(annotation)
    real = [sitesift.read_expression(path) for path in sorted((data / "promoters/deg").glob("nutlin*"))]
    random = np.random.default_rng(0)
    rows = []

    def run(case: str, peaks: Regions, expression: Expression) -> None:
        result = sitesift.annotate(peaks, annotation, expression=expression)
        fires = result.function not in ("no evidence", "not tested")
        rows.append({"case": case, "runs": 1, "sitesift": fires, "published": published_test_fires(result)})

    for peaks in peak_sets(data, species):
        if len(peaks) < FEWEST_PEAKS:
            continue
        plain = sitesift.annotate(peaks, annotation)
        potential = plain.all_genes.set_index("gene").potential.loc[genes].to_numpy()
        for repeat in range(repeats):
            moved = shifted(peaks, SHIFT if repeat % 2 else -SHIFT)
            driven = simulated_table(genes, 0.2 * potential.mean() + potential, random)
            run("up genes follow the potential: true peaks", peaks, driven)
            run("up genes follow the potential: shifted peaks", moved, driven)
            run("long genes go up: true peaks", peaks, simulated_table(genes, lengths, random))
            run("long genes go up: shifted peaks", moved, simulated_table(genes, lengths, random))
            run("genes in deserts go up: shifted peaks", moved, simulated_table(genes, emptiness(annotation), random))
            run("crowded genes go up: shifted peaks", moved, simulated_table(genes, 1 / emptiness(annotation), random))
        for table in real if species == "human" else []:
            run("nutlin: other factors' true peaks", peaks, table)
            for shift in (-SHIFT, SHIFT):
                run("nutlin: shifted peaks", shifted(peaks, shift), table)
            for shift in (-80_000, -65_000, 65_000, 80_000):
                run("nutlin: peaks shifted by 65 or 80 kb", shifted(peaks, shift), table)
    summary = pd.DataFrame(rows).groupby("case").agg({"runs": "sum", "sitesift": "mean", "published": "mean"})
    print(f"\n{species}: share of runs in which the test fires\n{summary.round(3).to_string()}")


def longest_transcripts(annotation: Annotation) -> np.ndarray:
    transcripts = annotation.transcripts
    return (transcripts.end - transcripts.start).groupby(transcripts.gene).max().loc[annotation.table.gene].to_numpy()


def emptiness(annotation: Annotation) -> np.ndarray:
    """The distance that each gene and its four nearest neighbours in order span."""
    starts = annotation.table.sort_values(["chrom", "tss"]).groupby("chrom").tss
    spans = starts.shift(-2) - starts.shift(2)
    return spans.fillna(spans.median()).sort_index().to_numpy() + 1


def write_large_world(folder: Path) -> None:
    """As large as GENCODE's comprehensive human annotation: 63,000 genes, 252,000 transcripts, 3.3 million lines."""
    random = np.random.default_rng(0)
    tags = 'level 2; tag "basic"; tag "Ensembl_canonical"; transcript_support_level "1"; ' * 3
    with (folder / "genes.gtf").open("w") as gtf, (folder / "table.tsv").open("w") as table:
        table.write("gene\tbaseMean\tlog2FoldChange\tpadj\n")
        for gene in range(63_000):
            chrom, start, strand = f"chr{gene % 24 + 1}", int(random.integers(1, 125_000_000)), "+-"[gene // 24 % 2]
            ids = f'gene_id "ENSG{gene:011}.5";'
            names = f'gene_type "protein_coding"; gene_name "GENE{gene}";'
            gtf.write(f"{chrom}\tsim\tgene\t{start}\t{start + 45_000}\t.\t{strand}\t.\t{ids} {names} {tags}\n")
            for transcript in range(4):
                attributes = f'{ids} transcript_id "ENST{gene:010}{transcript}.1"; {names} {tags}'
                exons = np.sort(start + random.integers(0, 44_000, 7)).tolist()
                parts = [("transcript", exons[0], exons[-1] + 200), *(("exon", at, at + 200) for at in exons)]
                parts += [("CDS", at, at + 200) for at in exons[1:-1]]
                gtf.writelines(
                    f"{chrom}\tsim\t{kind}\t{a}\t{b}\t.\t{strand}\t.\t{attributes}\n" for kind, a, b in parts
                )
            table.write(f"ENSG{gene:011}\t{random.lognormal(4, 2):.1f}\t{random.normal():.3f}\t{random.random():.4f}\n")
    places = zip(random.integers(1, 25, 200_000), random.integers(0, 125_000_000, 200_000), strict=True)
    (folder / "peaks.bed").write_text("".join(f"chr{chrom}\t{at}\t{at + 300}\n" for chrom, at in places))


def scale(folder: Path) -> None:
    write_large_world(folder)
    genes = folder / "genes.gtf"
    inputs = "--peaks", folder / "peaks.bed", "--annotation", genes, "--expression", folder / "table.tsv"
    cost = run("annotate", *inputs, "--out", folder / "out")
    size = genes.stat().st_size
    print(f"200,000 peaks and a GTF of {size / 1e9:.1f} GB: {cost.megabytes:.0f} MB, {cost.seconds:.0f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=["distances", "activation", "scale"])
    parser.add_argument("--repeats", type=int, default=2, help="simulated tables for each peak set and case")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if "distances" in arguments.parts:
            distances(arguments.data, Path(folder))
        for species in ANNOTATIONS if "activation" in arguments.parts else ():
            activation(arguments.data, species, arguments.repeats)
        if "scale" in arguments.parts:
            scale(Path(folder))


if __name__ == "__main__":
    main()
