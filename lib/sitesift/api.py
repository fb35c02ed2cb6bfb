"""The public Python API. Every name here is also an attribute of the sitesift package."""

from sitesift.analyses.activity.analysis import ActivityOptions, ActivityResult
from sitesift.analyses.activity.analysis import activity as _activity
from sitesift.analyses.annotate.analysis import AnnotateResult
from sitesift.analyses.annotate.analysis import annotate as _annotate
from sitesift.analyses.annotate.options import AnnotateOptions
from sitesift.analyses.auc_summary.analysis import AucSummaryResult
from sitesift.analyses.auc_summary.analysis import auc_summary as _auc_summary
from sitesift.analyses.auc_summary.options import AucSummaryOptions
from sitesift.analyses.compare.analysis import CompareOptions, CompareResult
from sitesift.analyses.compare.analysis import compare as _compare
from sitesift.analyses.cotf.analysis import CotfOptions, CotfResult
from sitesift.analyses.cotf.analysis import cotf as _cotf
from sitesift.analyses.discover.analysis import DiscoverOptions, DiscoverResult
from sitesift.analyses.discover.analysis import discover as _discover
from sitesift.analyses.enrich.analysis import EnrichOptions, EnrichResult
from sitesift.analyses.enrich.analysis import enrich as _enrich
from sitesift.analyses.locations.analysis import LocationsOptions, LocationsResult
from sitesift.analyses.locations.analysis import locations as _locations
from sitesift.analyses.peak_finders.analysis import PeakFindersResult
from sitesift.analyses.peak_finders.analysis import peak_finders as _peak_finders
from sitesift.analyses.peak_finders.options import PeakFindersOptions
from sitesift.analyses.promoters.analysis import PromotersOptions, PromotersResult
from sitesift.analyses.promoters.analysis import promoters as _promoters
from sitesift.analyses.regulators.analysis import RegulatorsResult
from sitesift.analyses.regulators.analysis import regulators as _regulators
from sitesift.analyses.regulators.options import RegulatorsOptions
from sitesift.analyses.roc.analysis import RocResult
from sitesift.analyses.roc.analysis import roc as _roc
from sitesift.analyses.roc.options import RocOptions
from sitesift.analyses.search.analysis import SearchOptions, SearchResult
from sitesift.analyses.search.analysis import search as _search
from sitesift.cli.saving import save
from sitesift.core.changes import ChangeOptions, split_peaks
from sitesift.core.conditions import Conditions
from sitesift.core.errors import InputError, OptionError, SitesiftError
from sitesift.core.genes import Annotation, Expression, GeneList
from sitesift.core.motif import Motif, MotifLibrary, SiteModel
from sitesift.core.network import Network, Phospho
from sitesift.core.profile import Profile
from sitesift.core.regions import Genome, Regions
from sitesift.core.regulons import Regulons
from sitesift.core.result import Result
from sitesift.core.sequences import SequenceSet
from sitesift.formats.annotation import read_annotation
from sitesift.formats.conditions import read_conditions
from sitesift.formats.fasta import read_sequences
from sitesift.formats.genes import read_expression, read_gene_list
from sitesift.formats.genome import open_genome
from sitesift.formats.lookups import read_controls, read_motif_genes
from sitesift.formats.motifs import jaspar, read_motifs
from sitesift.formats.network import read_network
from sitesift.formats.peaks import read_peaks, read_regions
from sitesift.formats.phospho import read_phospho
from sitesift.formats.regulons import read_regulons
from sitesift.formats.stored import read_aucs, read_profile
from sitesift.motifs.factors import select_motifs as _select_motifs
from sitesift.motifs.factors import with_genes as _with_genes
from sitesift.notebook.display import figures
from sitesift.notebook.public import public
from sitesift.scan.best import best_sites as _best_sites
from sitesift.scan.models import site_model as _site_model

activity = public(_activity, motifs=jaspar)
annotate = public(_annotate)
auc_summary = public(_auc_summary)
compare = public(_compare)
cotf = public(_cotf, motifs=jaspar)
discover = public(_discover, no=None, motifs=jaspar)
enrich = public(_enrich, no=None, motifs=jaspar)
locations = public(_locations)
peak_finders = public(_peak_finders)
promoters = public(_promoters)
regulators = public(_regulators, universe=jaspar)
roc = public(_roc)
search = public(_search)

best_sites = public(_best_sites)
select_motifs = public(_select_motifs)
site_model = public(_site_model)
with_genes = public(_with_genes)

__all__ = [
    "ActivityOptions",
    "ActivityResult",
    "AnnotateOptions",
    "AnnotateResult",
    "Annotation",
    "AucSummaryOptions",
    "AucSummaryResult",
    "CompareOptions",
    "CompareResult",
    "ChangeOptions",
    "Conditions",
    "CotfOptions",
    "CotfResult",
    "DiscoverOptions",
    "DiscoverResult",
    "EnrichOptions",
    "EnrichResult",
    "Expression",
    "GeneList",
    "Genome",
    "InputError",
    "LocationsOptions",
    "LocationsResult",
    "Motif",
    "MotifLibrary",
    "Network",
    "OptionError",
    "PeakFindersOptions",
    "PeakFindersResult",
    "Phospho",
    "Profile",
    "PromotersOptions",
    "PromotersResult",
    "Regions",
    "RegulatorsOptions",
    "RegulatorsResult",
    "Regulons",
    "Result",
    "RocOptions",
    "RocResult",
    "SearchOptions",
    "SearchResult",
    "SequenceSet",
    "SiteModel",
    "SitesiftError",
    "activity",
    "annotate",
    "auc_summary",
    "best_sites",
    "compare",
    "cotf",
    "discover",
    "enrich",
    "figures",
    "jaspar",
    "locations",
    "open_genome",
    "peak_finders",
    "promoters",
    "read_annotation",
    "read_aucs",
    "read_conditions",
    "read_controls",
    "read_expression",
    "read_gene_list",
    "read_motif_genes",
    "read_motifs",
    "read_network",
    "read_peaks",
    "read_phospho",
    "read_profile",
    "read_regions",
    "read_regulons",
    "read_sequences",
    "regulators",
    "roc",
    "save",
    "search",
    "select_motifs",
    "site_model",
    "split_peaks",
    "with_genes",
]
