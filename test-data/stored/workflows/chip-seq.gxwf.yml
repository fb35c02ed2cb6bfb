class: GalaxyWorkflow
label: "sitesift: ChIP-seq peaks to answers"
doc: >-
  Did the ChIP work? Ranks all of JASPAR CORE in the peaks, then takes the top motif and shows which site model suits it,
  how near the summits it lies, which factors bind beside it, and where its sites are. No motif id is needed.
license: MIT
creator:
  - {class: Organization, name: sitesift}
inputs:
  Peaks:
    position: {left: 0, top: 0}
    type: data
    doc: narrowPeak, BED, or the output of MACS, SISSRs, HOMER or GEM.
    format: [bed, encodepeak, interval, tabular, txt]
  Genome:
    position: {left: 0, top: 130}
    type: data
    doc: The assembly that the peaks were called on, as FASTA or 2bit.
    format: [fasta, fasta.gz, twobit]
  Group of species:
    position: {left: 0, top: 260}
    type: text
    doc: The part of JASPAR CORE to use.
    default: vertebrates
    restrictOnConnections: true
outputs:
  Enrichment report: {outputSource: Site enrichment/report}
  Enriched motifs: {outputSource: Site enrichment/enrichment}
  Top motif: {outputSource: Site enrichment/top_motif}
  ROC report: {outputSource: ROC curves/report}
  AUCs: {outputSource: ROC curves/aucs}
  Locations report: {outputSource: Locations of best sites/report}
  Centrality: {outputSource: Locations of best sites/centrality}
  Co-factor report: {outputSource: Co-TF adjacency/report}
  Co-factors: {outputSource: Co-TF adjacency/cofactors}
  Spacings: {outputSource: Co-TF adjacency/spacings}
  Site report: {outputSource: Site search/report}
  Sites: {outputSource: Site search/sites}
steps:
  Site enrichment:
    doc: Ranks the library against shuffles of the peaks.
    position: {left: 350, top: 0}
    tool_id: sitesift_enrich
    state:
      regions:
        kind: peaks
        "yes": {$link: Peaks}
        reference: {source: history, genome: {$link: Genome}}
        "no": null
        background: shuffles
      library: {source: jaspar, taxon: {$link: Group of species}}
      genes: null
      published:
        rank_by: adjusted_test
        model: log_odds
        count: sites
        correction: lognormal
        max_site_rate: 0.005
        each_strand: false
      advanced: {max_q: 0.05, width: null, whole_peaks: false, motif_genes: null, name: null, seed: 0}
  ROC curves:
    doc: Compares the site models of the top motif.
    position: {left: 700, top: 0}
    tool_id: sitesift_roc
    state:
      regions: {kind: peaks, peaks: {$link: Peaks}, reference: {source: history, genome: {$link: Genome}}}
      library: {source: history, motifs: {$link: Site enrichment/top_motif}}
      choice: {by: none}
      tau: '25'
      advanced:
        width: null
        whole_peaks: false
        model: [additive, multiplicative, match]
        ips_window: 100
        shuffle: dinucleotide
        shuffles: 10
        bootstraps: 200
        filter_motif: null
        revise: false
        motif_genes: null
        name: null
        seed: 0
  Locations of best sites:
    doc: Tells direct from tethered binding.
    position: {left: 700, top: 560}
    tool_id: sitesift_locations
    state:
      regions: {kind: peaks, peaks: {$link: Peaks}, reference: {source: history, genome: {$link: Genome}}}
      library: {source: history, motifs: {$link: Site enrichment/top_motif}}
      choice: {by: none}
      advanced:
        width: null
        whole_peaks: false
        model: [additive, multiplicative, match]
        ips_window: 100
        motif_genes: null
        name: null
        seed: 0
  Co-TF adjacency:
    doc: Finds the factors that bind beside the top motif.
    position: {left: 700, top: 1120}
    tool_id: sitesift_cotf
    state:
      regions: {kind: peaks, peaks: {$link: Peaks}, reference: {source: history, genome: {$link: Genome}}}
      library: {source: jaspar, taxon: {$link: Group of species}}
      primary: {by: file, primary_motifs: {$link: Site enrichment/top_motif}}
      published: {rank_by: adjusted_test, bin_width: 25, gamma_shape: 2.0, gamma_scale: 4.0, second_order_weight: 0.0}
      advanced: {reach: 1000, max_q: 0.05, known: null, motif_genes: null, name: null, seed: 0}
  Site search:
    doc: Lists the top motif's sites in the peaks as BED.
    position: {left: 700, top: 1680}
    tool_id: sitesift_search
    state:
      regions: {kind: peaks, peaks: {$link: Peaks}, reference: {source: history, genome: {$link: Genome}}}
      wanted:
        kind: motifs
        library: {source: history, motifs: {$link: Site enrichment/top_motif}}
        choice: {by: none}
        rule: {by: p_value, p_value: 0.0001, background_gc: 0.5}
      table: false
      advanced: {width: null, whole_peaks: false, motif_genes: null, name: null, seed: 0}
