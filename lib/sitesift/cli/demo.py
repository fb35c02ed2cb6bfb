"""sitesift demo"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sitesift.arguments import Command, Run
from sitesift.cli.parsing import parse

DATA = Path(__file__).parents[1] / "data/demo"
REPLICATES = 6


@dataclass(frozen=True, kw_only=True)
class Arguments(Run):
    def commands(self) -> Iterator[Command]:
        shared = ["--threads", self.threads, "--seed", self.seed]
        shared += [] if self.report else ["--no-report"]
        shared += ["--overwrite"] if self.overwrite else []
        for folder, (label, *words) in self._steps().items():
            print(f"\n{words[0]}: {label}")
            yield parse([str(word) for word in (*words, "--name", label, "--out", self.out / folder, *shared)])

    def _steps(self) -> dict[str, tuple[object, ...]]:
        """Each output folder's label and command."""
        out, world = self.out, DATA / "simulated"
        ctcf = "CTCF peaks in GM12878 (ENCODE)", "--sequences", DATA / "CTCF_GM12878.fa.gz"
        p73 = "TAp73 peaks", "--sequences", DATA / "TAp73alpha.fa.gz"
        genome, promoters = ("--genome", world / "genome.fa.gz"), out / "promoters"
        calls = [
            f"--{side}=replicate {number}={world}/{finder}_{number}.narrowPeak.gz"
            for side, finder in (("first", "sharp"), ("second", "blunt"))
            for number in range(1, REPLICATES + 1)
        ]
        return {
            "roc-ctcf": (ctcf[0], "roc", *ctcf[1:], "--motif", "CTCF"),
            "roc-p73": (p73[0], "roc", *p73[1:], "--motif", "TP73", "--motif", "TP63", "--motif", "TP53"),
            "auc-summary": ("CTCF and TAp73 peaks", "auc-summary", out / "roc-ctcf/aucs.tsv", out / "roc-p73/aucs.tsv"),
            "locations": (ctcf[0], "locations", *ctcf[1:], "--motif", "MA0139.2"),
            "enrich-p73": (p73[0], "enrich", "--yes", p73[2]),
            "discover": (p73[0], "discover", "--yes", p73[2]),
            "compare": ("motifs discovered in TAp73 peaks", "compare", "--query", out / "discover/discovered.meme"),
            "cotf": ("simulated peaks", "cotf", "--peaks", world / "sharp_1.narrowPeak.gz", *genome),
            "peak-finders": (
                *("simulated peak calls", "peak-finders", *calls, *genome, "--motif", "FOXA2"),
                *("--first-label", "sharp", "--second-label", "blunt"),
            ),
            "annotate": (
                *("simulated IRF9 peaks", "annotate", "--peaks", world / "IRF9.narrowPeak.gz", "--reach", 2000),
                *("--annotation", world / "genes.gtf", "--expression", world / "expression.tsv"),
                *(*genome, "--motif", "IRF9"),
            ),
            "activity": (
                *("real and simulated peaks", "activity", f"--set=CTCF={ctcf[2]}", f"--set=TAp73={p73[2]}"),
                *(f"--set=FOXA2={world}/sharp_1.narrowPeak.gz", *genome),
            ),
            "promoters": (
                *("simulated expression table", "promoters", "--expression", world / "expression.tsv"),
                *("--annotation", world / "genes.gtf", *genome),
            ),
            "enrich": (
                *("simulated promoters", "enrich", "--yes", promoters / "yes.fa", "--no", promoters / "no.fa"),
                *("--genes", promoters / "genes.tsv", "--regulons", world / "regulons.tsv"),
            ),
            "search": (
                *("simulated promoters", "search", "--peaks", promoters / "yes.bed", *genome),
                *("--profile", out / "enrich/profile.tsv"),
            ),
            "regulators": (
                *("simulated factors and network", "regulators", "--factors", out / "enrich/factors.tsv"),
                *("--network", world / "network.tsv", "--phospho", world / "phosphosites.tsv"),
                *("--genes", promoters / "genes.tsv"),
            ),
        }
