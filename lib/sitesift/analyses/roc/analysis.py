"""ROC curves for best sites union: is a motif in the peaks, and which site model tells them best from shuffles?"""

from dataclasses import dataclass, replace

import pandas as pd

from sitesift.analyses.roc.areas import Measurement, measurements
from sitesift.analyses.roc.options import RocOptions
from sitesift.analyses.roc.presence import VERDICTS, Verdict, presence, without_sites_of
from sitesift.analyses.roc.revision import FEWEST_SITES, revised_matrix
from sitesift.core.motif import MotifLibrary
from sitesift.core.regions import Genome, Regions, refuse_sites
from sitesift.core.result import Output, Result
from sitesift.core.sequences import SequenceSet
from sitesift.core.version import AUC_TABLE_FORMAT
from sitesift.core.wording import counted, listed, stated
from sitesift.core.work import one_blas_thread
from sitesift.enrichment.contrast import motif_test
from sitesift.regions.controls import Control, compared_sets
from sitesift.regions.windows import WIDTH, region_table
from sitesift.scan.models import MODEL_NAMES

AUC_COLUMNS = [
    *("dataset", "motif_id", "model", "tau", "n_regions", "n_kept", "percent_empty"),
    *("union_auc", "union_pauc_fp", "union_pauc_tp", "matched_auc", "matched_pauc_fp", "matched_pauc_tp"),
    *("null_auc", "motif_length", "motif_entropy", "name", "family", "matrix"),
    *("union_auc_low", "union_auc_high", "matched_auc_low", "matched_auc_high", "matched_auc_se"),
    *("mean_matched_auc", "behind_best"),
    *("union_pauc_fp_std", "union_pauc_tp_std", "matched_pauc_fp_std", "matched_pauc_tp_std", "format"),
    *("verdict", "control", "z", "p_value", "q_value", "yes_share", "no_share"),
]


@dataclass(frozen=True, kw_only=True, eq=False)
class RocResult(Result):
    TOOL = "roc"

    options: RocOptions
    verdict: Verdict  # on the first matrix
    best_model: str | None  # for that matrix, if it is present
    control: Control  # against which the verdicts were reached
    aucs: pd.DataFrame
    curves: pd.DataFrame
    regions: pd.DataFrame  # BED6: each motif's regions in the headline union
    motifs: MotifLibrary  # best first
    revised: MotifLibrary | None
    window: str  # in words

    def files(self) -> dict[str, Output | None]:
        tables = {"aucs.tsv": self.aucs, "curves.tsv": self.curves, "regions.bed": self.regions}
        return {**tables, "revised.jaspar": self.revised}


@one_blas_thread
def roc(
    regions: Regions | SequenceSet,
    motifs: MotifLibrary,
    options: RocOptions | None = None,
    *,
    genome: Genome | None = None,
    filter_motifs: MotifLibrary | None = None,
    name: str = "dataset",
) -> RocResult:
    """Test each motif against a control, and compare its site models on ChIP-seq regions (Kondrakhin et al. 2016).

    Regions with a strong site of any of the `filter_motifs` are left out first.
    """
    options = options or RocOptions()
    refuse_sites(regions)
    # Intervals are peaks here even if they look like promoters, which would stay whole without a width.
    windows = replace(options, width=options.width or WIDTH) if isinstance(regions, Regions) else options
    sets = compared_sets(regions, None, genome, motifs.narrowest, windows)
    if filter_motifs:
        sets = without_sites_of(sets, filter_motifs, options.threads)
    sequences = sets.yes

    given = list(measurements(sequences, list(motifs), options))
    test = motif_test(sets, options.seed)
    tests = presence(sets, test, list(motifs), options)
    given.sort(key=lambda one: (VERDICTS.index(tests.verdict[one.motif.id]), -one.best.mean_matched_auc))
    revisions = [revised_matrix(sequences, one.motif, options) for one in given] if options.revise else []
    revised = list(measurements(sequences, [motif for motif in revisions if motif], options))

    notices = [*(notice.removeprefix("Yes: ") for notice in sets.notices), *test.sequences.notices, *motifs.notices]
    notices += [notice for one in (*given, *revised) for notice in one.notices]
    if len(revised) < len(revisions):
        notices.append(f"No revised matrix for {counted(revisions.count(None), 'motif')}: under {FEWEST_SITES} sites.")
    if revised:
        notices.append("A revised matrix is measured on the regions that it came from, so its AUCs are optimistic.")

    tables = [one.aucs.assign(matrix="given").join(tests, on="motif_id") for one in given]
    tables += [one.aucs.assign(matrix="revised") for one in revised]
    aucs = pd.concat(tables, ignore_index=True).assign(dataset=name, format=AUC_TABLE_FORMAT, control=sets.control.kind)
    places = region_table(sequences)
    kept = pd.concat([places.take(one.kept).assign(name=one.motif.bed_name, score=0, strand=".") for one in given])
    top_test = tests.loc[given[0].motif.id]
    return RocResult(
        dataset=name,
        answer=_answer(given, top_test, sets.control),
        notices=tuple(dict.fromkeys(notices)),
        options=options,
        verdict=top_test.verdict,
        best_model=given[0].best.model if top_test.verdict == "present" else None,
        control=sets.control,
        aucs=aucs[AUC_COLUMNS],
        curves=pd.concat([one.curves for one in (*given, *revised)], ignore_index=True),
        regions=kept.sort_values(list(kept.columns), ignore_index=True),
        motifs=replace(motifs, motifs=tuple(one.motif for one in given)),
        revised=MotifLibrary(tuple(one.motif for one in revised)) if options.revise else None,
        window=options.window(regions),
    )


def _answer(measured: list[Measurement], test: pd.Series, control: Control) -> str:
    label = measured[0].motif.label
    best = measured[0].best
    evidence = stated("p" if len(measured) == 1 else "q", test.q_value)
    auc = f"{best.matched_auc:.2f} at tau {best.tau}"
    aside = f"The matched AUC, {auc}, is no evidence by itself, since all real DNA differs from its shuffles."
    if test.verdict == "absent":
        subject = label if len(measured) == 1 else f"any of the {len(measured)} matrices"
        compared = "beyond what unbound DNA has over its shuffles"
        compared = compared if control.kind == "shuffles" else f"when they are compared with {control.description}"
        return f"There is no evidence of {subject} in these regions, {compared} ({evidence}). {aside}"
    if test.verdict == "repeat":
        return f"The sites of {label} lie in copies of a repeat, which is no evidence of binding. {aside}"
    shares = f"{test.yes_share:.0%} have a site, against {test.no_share:.0%} of {control.description} ({evidence})"
    if test.verdict == "uncertain":
        return f"There is no clear evidence of {label} in these regions: {shares}. {aside}"
    interval = f"95% interval {best.matched_auc_low:.2f} to {best.matched_auc_high:.2f}"
    found = f"{label} is in these regions: {shares}. Its matched AUC against shuffles is {auc} ({interval})."
    return " ".join([found, *_comparisons(measured)])


def _comparisons(measured: list[Measurement]) -> list[str]:
    """How the first matrix compares with the others, and its site models with each other."""
    sentences = []
    top = measured[0]
    best = top.best
    if len(measured) > 1:
        second = measured[1]
        means = f"{best.mean_matched_auc:.2f} against {second.best.mean_matched_auc:.2f}, averaged over tau"
        lead = f", ahead of {second.motif.label} ({means})"
        is_ahead = best.mean_matched_auc > second.best.mean_matched_auc
        sentences.append(f"It is the best of {len(measured)} matrices{lead if is_ahead else ''}.")
    rivals = top.aucs[(top.aucs.tau == best.tau) & (top.aucs.model != best.model)]
    if len(rivals):
        level = [MODEL_NAMES[model] for model in rivals.model[~rivals.behind_best]]
        margin = f"with {listed(level)} within the sampling error" if level else "beyond the sampling error"
        sentences.append(f"The {MODEL_NAMES[best.model]} model suits it best, {margin}.")
    return sentences
