"""The targets, and what the factor does to them, in words."""

import pandas as pd

from sitesift.analyses.annotate.function import ALPHA, FEWEST_GENES, Function
from sitesift.analyses.annotate.locations import PROMOTER
from sitesift.analyses.annotate.responses import DOWN, UP
from sitesift.core.options import argument
from sitesift.core.wording import counted, examples, stated


def location_sentence(peaks: pd.DataFrame, chance_locations: pd.Series) -> str:
    placed = peaks[peaks.gene != ""]
    share = (placed.location == PROMOTER).mean()
    chance = chance_locations[PROMOTER]
    return f"Of {counted(len(placed), 'peak')}, {share:.0%} lie in promoters, against {chance:.0%} by chance."


def target_sentences(genes: pd.DataFrame, tests: pd.DataFrame | None, function: Function, factor_lost: bool) -> str:
    """`genes` are all of the annotation's, best first."""
    targets = genes[genes.target]
    first = examples(targets.symbol.where(targets.symbol != "", targets.gene).head(3))
    leading = f", led by {first}" if first else ""
    if tests is None:
        return f"The peaks bind {len(targets):,} of {counted(len(genes), 'gene')}{leading}."

    overlap = counted(int((genes.bound & genes.response.isin([UP, DOWN])).sum()), "gene")
    if function == "not tested":
        return (
            f"Whether the factor activates or represses cannot be tested: {_why_untested(tests)}. "
            f"Both bound and regulated: {overlap}."
        )
    if function == "no evidence":
        return (
            "There is no evidence that the factor drives this response: its peaks gather no more at the up or down "
            f"genes than at unchanged ones ({stated('p', tests.adjusted_p.min())}). So the overlap of {overlap} "
            "both bound and regulated may be chance, and none is called a direct target."
        )
    supported = tests[tests.adjusted_p <= ALPHA]
    evidence = " and ".join(f"{row.direction} ({stated('p', row.adjusted_p)})" for row in supported.itertuples())
    verb = "both activates and represses" if function == "both" else function
    state = "is lost" if factor_lost else "is active"
    sentences = [f"The factor {verb}: its peaks gather at the genes that go {evidence} when it {state}."]
    if function != "both" and not factor_lost:
        opposite = "represses" if function == "activates" else "activates"
        sentences.append(f"If the table is of its knock-down, it {opposite}: say so with {argument('factor_lost')}.")
    return " ".join([*sentences, f"Likely direct targets: {len(targets):,}{leading}."])


def _why_untested(tests: pd.DataFrame) -> str:
    unchanged = tests.unchanged.iloc[0]
    if unchanged < FEWEST_GENES:
        return (
            f"the table has {counted(unchanged, 'unchanged gene')} on the peaks' chromosomes. "
            "Give the whole table, with all tested genes"
        )
    if tests.tested.max() < FEWEST_GENES:
        return f"it takes {FEWEST_GENES} genes at different places that change the same way, and there are fewer"
    return "the table's genes have no peaks near them"
