"""Whether each motif is in the regions. All real DNA differs from its shuffles, so their AUC cannot tell."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd

from sitesift.core.errors import InputError
from sitesift.core.motif import Motif, MotifLibrary
from sitesift.core.sequences import SequenceSet
from sitesift.core.wording import counted, listed
from sitesift.enrichment.independence import signals
from sitesift.enrichment.shares import site_shares
from sitesift.enrichment.testing import MotifTest
from sitesift.regions.controls import ComparedSets, ControlOptions
from sitesift.scan.best import best_sites
from sitesift.scan.engine import TOLERANCE
from sitesift.scan.models import site_model
from sitesift.stats.ranking import best_first, significance

Verdict = Literal["present", "uncertain", "repeat", "absent"]
VERDICTS: tuple[Verdict, ...] = ("present", "uncertain", "repeat", "absent")
PRESENT_Q, UNCERTAIN_Q = 0.01, 0.05
FILTER_SHARE = 0.9


def presence(sets: ComparedSets, test: MotifTest, motifs: Sequence[Motif], options: ControlOptions) -> pd.DataFrame:
    """By motif_id: the verdict, the test of the regions against their control, and the shares with a site."""
    threads = options.threads
    library = sorted(motifs, key=lambda motif: motif.id)
    table = best_first(significance(test.evidence(library, threads).z[:, 0]), "z")
    ranked = [library[index] for index in table.index]
    is_repeat = signals(test, ranked, table, UNCERTAIN_Q, threads).repeat & (not options.keep_repeats)
    conditions = [is_repeat, table.q_value <= PRESENT_Q, table.q_value <= UNCERTAIN_Q]
    table["verdict"] = np.select(conditions, ["repeat", "present", "uncertain"], "absent")
    shares = site_shares(sets.yes, sets.control.sequences, ranked, threads).set_axis(table.index)
    return table.join(shares).set_axis(pd.Index([motif.id for motif in ranked], name="motif_id"))


def without_sites_of(sets: ComparedSets, motifs: MotifLibrary, threads: int) -> ComparedSets:
    """The regions that have no strong site of these motifs. The control is filtered alike, so that it stays fair."""
    models = [site_model(motif, "additive") for motif in motifs]
    cutoffs = np.array([[FILTER_SHARE * model.highest + TOLERANCE] for model in models])
    site = f"a strong site of {listed(motif.label for motif in motifs)}"

    def filtered(sequences: SequenceSet, noun: str) -> SequenceSet:
        has_site = np.logical_or.reduce(best_sites(sequences, models, threads).scores > cutoffs)
        if has_site.all():
            raise InputError(f"the filter leaves no {noun}: all {len(sequences):,} have {site}.", sets.yes.source)
        return sequences.take(~has_site)

    yes = filtered(sets.yes, "region")
    return replace(
        sets,
        yes=yes,
        control=replace(sets.control, sequences=filtered(sets.control.sequences, "control sequence")),
        tested_yes=filtered(sets.tested_yes, "region"),
        tested_no=None if sets.tested_no is None else filtered(sets.tested_no, "control sequence"),
        notices=(*sets.notices, f"The filter left out {counted(len(sets.yes) - len(yes), 'region')} with {site}."),
    )
