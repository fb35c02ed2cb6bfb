"""Each motif's verdict: enriched, depleted, independent, or carried by a repeat."""

import numpy as np
import pandas as pd

from sitesift.core.motif import Motif
from sitesift.enrichment.contrast import motif_test
from sitesift.enrichment.independence import REPEAT_CARRIES, signals
from sitesift.enrichment.testing import MotifTest
from sitesift.regions.controls import ComparedSets, ControlOptions, with_repeats_kept
from sitesift.stats.adjusted import Evidence
from sitesift.stats.ranking import best_first, significance


def motif_verdicts(
    evidence: Evidence, test: MotifTest, sets: ComparedSets, library: list[Motif], max_q: float, options: ControlOptions
) -> pd.DataFrame:
    """The adjusted test's columns, strongest motif first. The index is each motif's place in the library."""
    z = evidence.z[:, 0]
    table = significance(z).assign(effect=evidence.effect[:, 0], depletion_p=np.nan, depletion_q=np.nan)
    findings = table.assign(strength=z)
    if sets.control.kind == "given":  # to lack what random DNA has says nothing about a factor
        depletion = significance(-z)
        table = table.assign(depletion_p=depletion.p_value, depletion_q=depletion.q_value)
        findings = table.assign(strength=np.abs(z), q_value=np.where(z < 0, depletion.q_value, table.q_value))
    findings = best_first(findings, "strength")
    ranked = [library[index] for index in findings.index]
    table = signals(test, ranked, findings, max_q, options.threads).join(table)

    if not options.keep_repeats and (with_copies := with_repeats_kept(sets)):
        bolder = significance(motif_test(with_copies, options.seed).evidence(library, options.threads).z[:, 0])
        bolder = bolder.loc[table.index]
        mostly_lost = (table.q_value > max_q) & (table.z < (1 - REPEAT_CARRIES) * bolder.z)
        table["repeat"] |= (bolder.q_value <= max_q) & mostly_lost
    return table
