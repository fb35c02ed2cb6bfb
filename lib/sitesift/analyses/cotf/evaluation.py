"""How well a ranking of motifs finds the families of known co-factors (as in Pan et al. 2017)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sitesift.core.errors import InputError
from sitesift.core.genes import GeneList
from sitesift.core.motif import Motif
from sitesift.core.wording import counted, examples
from sitesift.motifs.factors import genes_of
from sitesift.stats.roc import RocCurve


@dataclass(frozen=True)
class FamilyRoc:
    table: pd.DataFrame  # one row per family, best first, with the curve's point after it
    auc: float
    notices: tuple[str, ...]


def family_roc(ranking: pd.DataFrame, scores: pd.Series, motifs: Sequence[Motif], known: GeneList) -> FamilyRoc:
    """A family takes its best motif's score, and a motif without a family counts with its look-alikes.

    The primary motif's family is left out unless it is listed, since it would count as a false co-factor.
    """
    families = ranking.family.where(ranking.family != "", ranking.group)
    names = [{word.upper() for word in (motif.id, motif.name, motif.family)} for motif in motifs]
    genes = [{gene.upper() for gene in genes_of(motif)} for motif in motifs]
    listed, unmatched = np.zeros(len(motifs), bool), []
    for entry in known.entries:
        named, in_dimer = (np.array([entry.upper() in words for words in sets]) for sets in (names, genes))
        listed |= named if named.any() else in_dimer
        unmatched += [] if named.any() or in_dimer.any() else [entry]

    rows = pd.DataFrame({"family": families, "motif_id": ranking.motif_id, "score": scores.fillna(-np.inf)})
    rows["known"] = families.isin(families[listed])
    rows = rows[rows.known | ~families.isin(families[ranking.primary])].drop_duplicates("family")
    if rows.known.all() or not rows.known.any():
        problem = "every family of the library is listed" if listed.any() else "none is a motif, factor or family there"
        raise InputError(
            f"a ROC curve needs known and other families, but {problem} ({examples(known.entries)}).", known.source
        )
    curve = RocCurve.of(rows.score[rows.known].to_numpy(), rows.score[~rows.known].to_numpy())
    point = rows.score.rank(method="dense", ascending=False).to_numpy(int)
    notice = f"{counted(len(unmatched), 'known co-factor')} matched no motif or family: {examples(unmatched)}."
    table = rows.assign(fpr=curve.fpr[point], tpr=curve.tpr[point], auc=curve.auc)
    return FamilyRoc(table, curve.auc, (*known.notices, *([notice] if unmatched else [])))
