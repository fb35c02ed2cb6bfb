"""The one list of tools. A tool's code is imported only when it runs, which keeps every command's start short."""

from typing import NamedTuple


class Tool(NamedTuple):
    summary: str
    arguments: str  # where the class of its command line is, as `pkgutil.resolve_name` takes it
    report: str  # where the function that makes its report is
    outputs: tuple[str, ...] = ()  # all that its result's `files` can name, which is checked before the work starts


TOOLS = {
    "roc": Tool(
        "ROC curves for best sites union: is a motif in the peaks, and which site model suits it?",
        "sitesift.analyses.roc.command:Arguments",
        "sitesift.analyses.roc.report:blocks",
        ("aucs.tsv", "curves.tsv", "regions.bed", "revised.jaspar"),
    ),
    "auc-summary": Tool(
        "Summary on AUCs: which site model wins across many experiments?",
        "sitesift.analyses.auc_summary.command:Arguments",
        "sitesift.analyses.auc_summary.report:blocks",
        ("tests.tsv", "wins.tsv", "models.tsv", "differences.tsv"),
    ),
    "peak-finders": Tool(
        "Peak finders comparison: how do two callers' peaks differ, and which are better?",
        "sitesift.analyses.peak_finders.command:Arguments",
        "sitesift.analyses.peak_finders.report:blocks",
        ("tests.tsv", "experiments.tsv", "density.tsv"),
    ),
    "locations": Tool(
        "Locations of best sites: where in the peaks do a motif's sites lie?",
        "sitesift.analyses.locations.command:Arguments",
        "sitesift.analyses.locations.report:blocks",
        ("sites.tsv", "sites.bed", "density.tsv", "centrality.tsv"),
    ),
    "cotf": Tool(
        "Co-TF adjacency: which factors bind beside yours?",
        "sitesift.analyses.cotf.command:Arguments",
        "sitesift.analyses.cotf.report:blocks",
        ("cofactors.tsv", "spacings.tsv", "bins.tsv", "known_roc.tsv"),
    ),
    "promoters": Tool(
        "Promoter sets: Yes and No promoters from an expression table or gene lists.",
        "sitesift.analyses.promoters.command:Arguments",
        "sitesift.analyses.promoters.report:blocks",
        ("yes.fa", "no.fa", "yes.bed", "no.bed", "up.fa", "down.fa", "genes.tsv"),
    ),
    "enrich": Tool(
        "Site enrichment: which motifs are enriched in the Yes sequences?",
        "sitesift.analyses.enrich.command:Arguments",
        "sitesift.analyses.enrich.report:blocks",
        ("enrichment.tsv", "profile.tsv", "factors.tsv", "targets.tsv", "top_motif.jaspar"),
    ),
    "activity": Tool(
        "Factor activity: which motifs and factors mark each of many sets, clusters or conditions?",
        "sitesift.analyses.activity.command:Arguments",
        "sitesift.analyses.activity.report:blocks",
        ("motifs.tsv", "factors.tsv", "conditions.tsv"),
    ),
    "search": Tool(
        "Site search: all sites of motifs in sequences, peaks or a genome.",
        "sitesift.analyses.search.command:Arguments",
        "sitesift.analyses.search.report:blocks",
        ("sites.bed", "sites.tsv", "motifs.tsv"),
    ),
    "discover": Tool(
        "Motif discovery: which motifs, known or not, set the Yes sequences apart?",
        "sitesift.analyses.discover.command:Arguments",
        "sitesift.analyses.discover.report:blocks",
        ("discovered.meme", "discovered.tsv", "sites.bed"),
    ),
    "annotate": Tool(
        "Peak targets: which genes do the peaks belong to, and does the factor activate or repress them?",
        "sitesift.analyses.annotate.command:Arguments",
        "sitesift.analyses.annotate.report:blocks",
        ("peaks.tsv", "genes.tsv", "targets.txt", "goseq.tsv", "tests.tsv"),
    ),
    "compare": Tool(
        "Motif comparison: which known motifs do mine resemble, and which repeat one another?",
        "sitesift.analyses.compare.command:Arguments",
        "sitesift.analyses.compare.report:blocks",
        ("matches.tsv", "groups.tsv", "nonredundant.jaspar"),
    ),
    "regulators": Tool(
        "Upstream regulators: which signalling proteins lie upstream of these factors?",
        "sitesift.analyses.regulators.command:Arguments",
        "sitesift.analyses.regulators.report:blocks",
        ("regulators.tsv", "factors.tsv", "phospho_test.tsv", "subnetwork.sif", "nodes.tsv", "kinases.tsv"),
    ),
}
