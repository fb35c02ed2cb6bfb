class: GalaxyWorkflow
label: "sitesift: Upstream analysis, from an annotation and genome"
doc: >-
  From a differential expression table to the transcription factors behind the regulated genes, their sites, and the
  signalling proteins upstream of these factors.
license: MIT
creator:
  - {class: Organization, name: sitesift}
inputs:
  Expression table:
    position: {left: 0, top: 0}
    type: data
    doc: The whole table of DESeq2, edgeR or limma, with the unchanged genes too.
    format: [tabular, tsv, csv]
  Gene annotation:
    position: {left: 0, top: 130}
    type: data
    doc: GTF, GFF3, or BED with strands, with the table's gene ids or symbols.
    format: [gtf, gtf.gz, gff3, gff3.gz, gff, bed]
  Genome:
    position: {left: 0, top: 260}
    type: data
    doc: The annotation's assembly, as FASTA or 2bit.
    format: [fasta, fasta.gz, twobit]
  Signalling network:
    position: {left: 0, top: 390}
    type: data
    doc: SIF, or a SIGNOR or OmniPath table as downloaded.
    format: [sif, tabular, txt]
  Phosphoproteomics:
    position: {left: 0, top: 520}
    type: data
    doc: Gene symbols with log2 fold changes or labels, to mark the regulators with.
    format: [tabular, tsv, csv]
    optional: true
  Direction:
    position: {left: 0, top: 650}
    type: text
    doc: Which regulated genes to explain.
    default: up
    restrictOnConnections: true
  Group of species:
    position: {left: 0, top: 780}
    type: text
    doc: The part of JASPAR CORE to use.
    default: vertebrates
    restrictOnConnections: true
outputs:
  Promoter report: {outputSource: Promoter sets/report}
  Genes: {outputSource: Promoter sets/gene_table}
  Enrichment report: {outputSource: Site enrichment/report}
  Enriched motifs: {outputSource: Site enrichment/enrichment}
  Factors: {outputSource: Site enrichment/factors}
  Targets: {outputSource: Site enrichment/targets}
  Site report: {outputSource: Site search/report}
  Sites: {outputSource: Site search/sites}
  Regulator report: {outputSource: Upstream regulators/report}
  Regulators: {outputSource: Upstream regulators/regulators}
  Subnetwork: {outputSource: Upstream regulators/subnetwork}
steps:
  Promoter sets:
    doc: Takes the promoters of the regulated and the unchanged genes.
    position: {left: 350, top: 0}
    tool_id: sitesift_promoters
    state:
      regulated:
        kind: expression
        expression: {$link: Expression table}
        direction: {$link: Direction}
        max_padj: 0.05
        min_log2_fold_change: 1.0
      known:
        kind: annotation
        annotation: {$link: Gene annotation}
        reference: {source: history, genome: {$link: Genome}}
        upstream: 1000
        downstream: 100
      advanced: {no_genes: null, name: null, seed: 0}
  Site enrichment:
    doc: Finds the motifs, and so the factors, that tell the two sets apart.
    position: {left: 700, top: 0}
    tool_id: sitesift_enrich
    state:
      regions: {kind: sequences, 'yes': {$link: Promoter sets/yes_promoters}, 'no': {$link: Promoter sets/no_promoters}}
      library: {source: jaspar, taxon: {$link: Group of species}}
      genes: {$link: Promoter sets/gene_table}
      published:
        rank_by: adjusted_test
        model: log_odds
        count: sites
        correction: lognormal
        max_site_rate: 0.005
        each_strand: false
      advanced: {max_q: 0.05, width: null, whole_peaks: false, motif_genes: null, name: null, seed: 0}
  Site search:
    doc: Lists the enriched motifs' sites in the regulated promoters, in the genome's coordinates.
    position: {left: 1050, top: 0}
    tool_id: sitesift_search
    state:
      regions:
        kind: peaks
        peaks: {$link: Promoter sets/yes_regions}
        reference: {source: history, genome: {$link: Genome}}
      wanted: {kind: profile, profile: {$link: Site enrichment/profile}, motif: null}
      table: false
      advanced: {width: 10, whole_peaks: true, motif_genes: null, name: null, seed: 0}
  Upstream regulators:
    doc: Finds the signalling proteins that the factors share.
    position: {left: 1050, top: 560}
    tool_id: sitesift_regulators
    state:
      factors: {$link: Site enrichment/factors}
      signalling: {source: history, network: {$link: Signalling network}}
      radius: 2
      phospho: {$link: Phosphoproteomics}
      columns:
        phospho_cutoff: 1.0
        phospho_gene_column: null
        phospho_value_column: null
        phospho_significance_column: null
        source_column: null
        target_column: null
      chance: {library: {source: jaspar, taxon: {$link: Group of species}}, universe: null, draws: 1000}
      advanced:
        direction: upstream
        max_q: 0.05
        top: 20
        penalty: 0.1
        expressed: null
        keep_transcriptional: false
        motif_genes: null
        name: null
        seed: 0
