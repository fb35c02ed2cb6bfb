"""The one list of tools. A tool's code is imported only when it runs, which keeps every command's start short."""

from typing import NamedTuple


class Tool(NamedTuple):
    summary: str
    arguments: str  # where the class of its command line is, as `pkgutil.resolve_name` takes it
    report: str  # where the function that makes its report is


TOOLS = {
    "roc": Tool(
        "ROC curves for best sites union: is a motif in the peaks, and which site model suits it?",
        "sitesift.analyses.roc.command:Arguments",
        "sitesift.analyses.roc.report:blocks",
    ),
    "auc-summary": Tool(
        "Summary on AUCs: which site model wins across many experiments?",
        "sitesift.analyses.auc_summary.command:Arguments",
        "sitesift.analyses.auc_summary.report:blocks",
    ),
    "peak-finders": Tool(
        "Peak finders comparison: how do two callers' peaks differ, and which are better?",
        "sitesift.analyses.peak_finders.command:Arguments",
        "sitesift.analyses.peak_finders.report:blocks",
    ),
    "locations": Tool(
        "Locations of best sites: where in the peaks do a motif's sites lie?",
        "sitesift.analyses.locations.command:Arguments",
        "sitesift.analyses.locations.report:blocks",
    ),
    "cotf": Tool(
        "Co-TF adjacency: which factors bind beside yours?",
        "sitesift.analyses.cotf.command:Arguments",
        "sitesift.analyses.cotf.report:blocks",
    ),
    "promoters": Tool(
        "Promoter sets: Yes and No promoters from an expression table or gene lists.",
        "sitesift.analyses.promoters.command:Arguments",
        "sitesift.analyses.promoters.report:blocks",
    ),
    "enrich": Tool(
        "Site enrichment: which motifs are enriched in the Yes sequences?",
        "sitesift.analyses.enrich.command:Arguments",
        "sitesift.analyses.enrich.report:blocks",
    ),
    "search": Tool(
        "Site search: all sites of motifs in sequences, peaks or a genome.",
        "sitesift.analyses.search.command:Arguments",
        "sitesift.analyses.search.report:blocks",
    ),
    "regulators": Tool(
        "Upstream regulators: which signalling proteins lie upstream of these factors?",
        "sitesift.analyses.regulators.command:Arguments",
        "sitesift.analyses.regulators.report:blocks",
    ),
}
