"""Being a factor's known target, as one more feature of the adjusted test."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from sitesift.core.errors import InputError
from sitesift.core.regulons import Regulons
from sitesift.core.wording import examples
from sitesift.enrichment.testing import Contrasts
from sitesift.genes.ids import unversioned

FEWEST_TARGETS = 5
CELLS_AT_ONCE = 2_000_000


@dataclass(frozen=True)
class KnownTargets:
    """The regulons that have enough targets among the tested genes."""

    factors: tuple[str, ...]
    signs: csr_array  # [factor, gene]: -1 for a repressed target, and 1 for any other
    regulators: np.ndarray  # how many regulons hold each gene, the small ones included

    @classmethod
    def of(cls, regulons: Regulons, ids: Sequence[str], symbols: Sequence[str]) -> Self:
        """Genes are matched by symbol or by id, in any letter case."""
        names = [unversioned(name).upper() for name in (*symbols, *ids)]
        genes = pd.DataFrame({"target": names, "gene": np.tile(np.arange(len(ids)), 2)})
        pairs = regulons.table.merge(genes).drop_duplicates(["factor", "gene"])
        regulators = np.bincount(pairs.gene, minlength=len(ids))
        pairs = pairs[pairs.groupby("factor").gene.transform("size") >= FEWEST_TARGETS]
        if pairs.empty:
            raise InputError(
                f"no factor has {FEWEST_TARGETS} of its targets ({examples(regulons.table.target)}) among the tested "
                f"genes ({examples(filter(None, names))}). Both must have the same kind of names, such as symbols.",
                regulons.source,
            )
        rows, factors = pd.factorize(pairs.factor, sort=True)
        signs = csr_array((np.where(pairs.sign < 0, -1.0, 1.0), (rows, pairs.gene)), shape=(len(factors), len(ids)))
        return cls(tuple(factors), signs, regulators)

    @property
    def sizes(self) -> np.ndarray:
        return abs(self.signs).sum(axis=1).astype(np.int64)

    def covariates(self) -> np.ndarray:
        """[gene, 2], for the design. Well-studied genes are in every regulon, and also in most lists of genes."""
        studied = np.log1p(self.regulators)
        return np.column_stack([studied, studied**2])

    def z(self, design: Contrasts, signed: bool = False) -> np.ndarray:
        """[factor, contrast]. With `signed`, a repressed target counts against an activated one."""
        features = self.signs if signed else abs(self.signs)
        step = max(CELLS_AT_ONCE // features.shape[1], 1)
        pieces = (features[first : first + step].toarray() for first in range(0, len(self.factors), step))
        return np.concatenate([design.test(piece).z for piece in pieces])
