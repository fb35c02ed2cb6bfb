"""The published method: the Yes/No ratio at the cut-off that maximises its lower bound (Koschmann et al. 2015)."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from sitesift.analyses.enrich.cutoffs import Candidates, candidates
from sitesift.core.motif import Motif
from sitesift.core.options import Options, option
from sitesift.core.sequences import SequenceSet
from sitesift.enrichment.shared_scan import SharedScan
from sitesift.scan.models import SearchModel, site_model
from sitesift.stats.multiple import q_values
from sitesift.stats.ratios import Correction, Counts, best_candidate

COUNT_COLUMNS = [
    *("model", "cutoff_significant", "yes_sites", "no_sites", "yes_sites_per_kb", "no_sites_per_kb"),
    *("yes_sequences", "no_sequences", "corrected_site_ratio", "corrected_sequence_ratio"),
    *("lognormal_ratio", "beta_quantile_ratio", "beta_low_ratio", "binomial_p", "binomial_q", "fisher_p", "fisher_q"),
]


@dataclass(frozen=True, kw_only=True)
class CountOptions(Options):
    model: SearchModel = option("log_odds", "Site model of the cut-off search, the site counts and the ratios.")
    count: Literal["sites", "sequences"] = option("sites", "What the ratio counts: sites, or sequences with a site.")
    correction: Correction = option("lognormal", "Lower bound of the ratio that the cut-off search maximises.")
    max_site_rate: float = option(
        0.005, "Sites per base at the lowest cut-off tried; the original has 0.05.", 1e-5, 0.05
    )
    each_strand: bool = option(False, "Count a position twice if both strands pass, as the original does.")


def counted_sites(
    yes: SequenceSet, no: SequenceSet, motifs: list[Motif], options: CountOptions, shared: SharedScan | None
) -> Candidates:
    models = shared.library.models if shared else [site_model(motif, options.model) for motif in motifs]
    return candidates(yes, no, models, options.max_site_rate, options.each_strand, options.threads, shared)


def share_columns(found: Candidates, depleted: np.ndarray) -> pd.DataFrame:
    """The shares with a site. For the motifs that `depleted` marks, the cut-off keeps most true sites of the No set."""
    return found.shares.mask(pd.Series(depleted), found.depleted_shares, axis=0)


def published_columns(found: Candidates, motifs: list[Motif], options: CountOptions) -> pd.DataFrame:
    """Each motif's best cut-off with the paper's counts, ratios and nominal tests at it."""
    counting_sites = options.count == "sites"
    searched = found.sites if counting_sites else found.sequences
    nominal = searched.binomial_p() if counting_sites else searched.fisher_p()
    best, significant = best_candidate(searched.corrected(options.correction), nominal)
    rows = np.arange(len(motifs))

    def at_best(counts: Counts) -> Counts:
        return replace(counts, yes=counts.yes[rows, best], no=counts.no[rows, best], yes_share=counts.yes_share[:, 0])

    sites, sequences = at_best(found.sites), at_best(found.sequences)
    chosen = sites if counting_sites else sequences
    binomial_p, fisher_p = sites.binomial_p(), sequences.fisher_p()
    corrected = {"sites": sites.corrected(options.correction), "sequences": sequences.corrected(options.correction)}
    return pd.DataFrame(
        {
            "motif_id": [motif.id for motif in motifs],
            "name": [motif.name for motif in motifs],
            "family": [motif.family for motif in motifs],
            "cutoff": found.cutoffs[rows, best],
            "ratio": chosen.ratio(),
            "corrected_ratio": corrected[options.count],
            "model": options.model,
            "cutoff_significant": significant,
            "yes_sites": sites.yes,
            "no_sites": sites.no,
            "yes_sites_per_kb": 1000 * sites.yes / np.maximum(found.yes_positions, 1),
            "no_sites_per_kb": 1000 * sites.no / np.maximum(found.no_positions, 1),
            "yes_sequences": sequences.yes,
            "no_sequences": sequences.no,
            "corrected_site_ratio": corrected["sites"],
            "corrected_sequence_ratio": corrected["sequences"],
            "lognormal_ratio": chosen.lognormal(),
            "beta_quantile_ratio": chosen.beta_quantile(),
            "beta_low_ratio": chosen.beta_low(),
            "binomial_p": binomial_p,
            "binomial_q": q_values(binomial_p),
            "fisher_p": fisher_p,
            "fisher_q": q_values(fisher_p),
        }
    )
