"""Factor activity on real data: known answers, false calls, and the cost of many conditions.

DATA holds human/hg19_chr20.fa.gz, promoters/, perturbations/factors.tsv.gz and network/collectri_human.csv.gz.
"""

import argparse
import tempfile
import zlib
from pathlib import Path

import numpy as np
import pandas as pd
from workloads import run

import sitesift
from sitesift.regions.composition import Composition
from sitesift.regions.windows import fetch

PROMOTERS, CHR20 = "promoters/human_hg38_m400_p100.fa.gz", "human/hg19_chr20.fa.gz"
FIRST = 10
NULL_CONDITIONS = 200


def perturbations(data: Path) -> None:
    """How often the perturbed factor is among the first ten, and how often with the experiments' labels shuffled."""
    experiments = pd.read_csv(data / "perturbations/factors.tsv.gz", sep="\t", index_col="experiment").fillna("")
    promoters = sitesift.read_sequences(data / PROMOTERS, whole_headers=True)
    genes = pd.Index([name.split()[1] for name in promoters.names], name="gene").unique()
    signs = {
        row.Index: genes.isin(row.up.split(",")) * 1 - genes.isin(row.down.split(","))
        for row in experiments.itertuples()
    }
    table = pd.DataFrame(signs, index=genes)
    first_half = experiments.factor.map(lambda factor: zlib.crc32(factor.encode()) % 2 == 0)
    for label, regulons in (("motifs alone", None), ("with CollecTRI", data / "network/collectri_human.csv.gz")):
        factors = sitesift.activity(table, sitesift.jaspar(), known=promoters, regulons=regulons).factors
        top = factors.groupby("condition").head(FIRST).assign(gene=lambda rows: rows.gene.str.upper())
        found = experiments.index.isin(top.condition[top.gene == top.condition.map(experiments.factor)])
        # The mean over all shuffles: how often each experiment's factor is among the first ten of any experiment.
        shuffled = experiments.factor.map(top.gene.value_counts()).fillna(0).mean() / len(experiments)
        halves = f"{found[first_half].mean():.1%} and {found[~first_half].mean():.1%} in two halves of the factors"
        print(f"{label}: {found.sum()} of {len(found)}, {found.mean():.1%} ({halves}); shuffled {shuffled:.1%}")


def yeast(data: Path) -> None:
    table, promoters = data / "promoters/deg/yeast_cell_cycle_phase.tsv", data / "promoters/yeast_upstream500.fa.gz"
    print(sitesift.activity(table, sitesift.jaspar("fungi"), known=promoters).answer)


def null(data: Path) -> None:
    """The share of conditions without any signal in which a motif, or a factor, is called."""
    random = np.random.default_rng(0)
    regions = _random_regions(20_000, 2500, random.lognormal(6, 0.4, 20_000).clip(200, 2000).astype(int), random)
    [windows] = fetch(sitesift.open_genome(data / CHR20), [sitesift.read_peaks(_saved(regions))])
    windows = windows.take(windows.known_bases() == windows.lengths)
    places = pd.DataFrame({"chrom": "chr20", "start": windows.origins, "end": windows.origins + windows.lengths})
    promoters = sitesift.read_sequences(data / PROMOTERS, whole_headers=True)
    genes = pd.DataFrame({"gene": [name.split()[0] for name in promoters.names]})
    for label, rows, sequences, inputs in (
        ("chr20 regions", places, windows, {"genome": data / CHR20}),
        ("promoters", genes, promoters, {"known": promoters}),
    ):
        kinds = _null_values(Composition.of(sequences).gc, sequences.lengths, random)
        values = pd.concat([pd.DataFrame(one).add_prefix(f"{kind} ") for kind, one in kinds.items()], axis=1)
        result = sitesift.activity(rows.join(values), sitesift.jaspar(), values="changes", **inputs)
        for what, table in (("motif", result.motifs), ("factor", result.factors)):
            called = table.groupby("condition").q_value.min() <= 0.05
            shares = called.groupby(called.index.str.replace(r" \d+$", "", regex=True)).mean()
            print(f"{label}, a {what}:", ", ".join(f"{kind} {share:.1%}" for kind, share in shares.items()))


def _null_values(gc: np.ndarray, lengths: np.ndarray, random: np.random.Generator) -> dict[str, np.ndarray]:
    shape = len(gc), NULL_CONDITIONS
    gc, size = ((one - one.mean())[:, None] / (one.std() or 1) for one in (gc, np.log(lengths)))
    weights = random.normal(size=(4, NULL_CONDITIONS))
    curves = weights[0] * gc + weights[1] * size + weights[2] * np.sin(2 * gc) + weights[3] * gc * size / 2
    return {
        "normal": random.normal(size=shape),
        "Cauchy": random.standard_cauchy(shape),
        "curve": curves,
        "curve and noise": curves + random.normal(size=shape) * np.exp(gc / 3) / 2,
        "step": 1.0 * (curves > np.quantile(curves, 0.8, axis=0)),
    }


def scale(data: Path) -> None:
    """Time and memory of the whole command for 100,000 regions of 200 bp, with 1 and with 50 conditions."""
    random = np.random.default_rng(0)
    regions = _random_regions(100_000, 600, 200, random)
    for conditions in (1, 50):
        values = pd.DataFrame(random.normal(size=(len(regions), conditions)).round(3)).add_prefix("sample ")
        table = _saved(regions.join(values))
        cost = run("activity", "--table", table, "--genome", data / CHR20, "--out", table.with_suffix(""))
        print(f"{conditions} conditions: {cost.seconds:.1f} s, {cost.megabytes:,.0f} MB")


def _random_regions(count: int, step: int, lengths: np.ndarray | int, random: np.random.Generator) -> pd.DataFrame:
    starts = random.choice(np.arange(100_000, 62_900_000, step), count, replace=False)
    return pd.DataFrame({"chrom": "chr20", "start": starts, "end": starts + lengths})


def _saved(table: pd.DataFrame) -> Path:
    path = Path(tempfile.mkdtemp(dir=SCRATCH.name)) / "table.tsv"
    table.to_csv(path, sep="\t", index=False)
    return path


SCRATCH = tempfile.TemporaryDirectory()
TASKS = {task.__name__: task for task in (perturbations, yeast, null, scale)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("tasks", nargs="+", choices=list(TASKS))
    arguments = parser.parse_args()
    for task in arguments.tasks:
        TASKS[task](arguments.data)
