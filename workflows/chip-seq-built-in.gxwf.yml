# Written from chip-seq.gxwf.yml by scripts/galaxy/update_workflows.py.
class: GalaxyWorkflow
label: 'sitesift: ChIP-seq peaks to answers (built-in genome)'
doc: Did the ChIP work? Ranks all of JASPAR CORE in the peaks and discovers motifs without it. Then takes the top
  motif and shows which site model suits it, how near the summits it lies, which factors bind beside it, and where
  its sites are. With an annotation, it also finds the target genes.
license: MIT
release: '0.2'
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
    type: text
    doc: One of this server's genomes, of the same assembly as the coordinates.
    restrictOnConnections: true
  Gene annotation:
    position: {left: 0, top: 260}
    type: data
    doc: GTF, GFF3, or BED with strands, to link the peaks to genes.
    format: [gtf, gtf.gz, gff3, gff3.gz, gff, bed]
    optional: true
  Group of species:
    position: {left: 0, top: 390}
    type: text
    doc: The part of JASPAR CORE to use.
    default: vertebrates
    restrictOnConnections: true
  Largest q-value:
    position: {left: 0, top: 520}
    type: float
    doc: A motif counts as a finding up to this false discovery rate.
    default: 0.05
  Largest p-value of a site:
    position: {left: 0, top: 650}
    type: float
    doc: For the list of sites. If empty, Site search's default.
    optional: true
outputs:
  Answer of Site enrichment: {outputSource: Site enrichment/answer}
  Enrichment report: {outputSource: Site enrichment/report}
  Enriched motifs: {outputSource: Site enrichment/enrichment}
  Answer of Motif discovery: {outputSource: Motif discovery/answer}
  Discovery report: {outputSource: Motif discovery/report}
  Discovered motifs: {outputSource: Motif discovery/found_motifs}
  Answer of ROC curves: {outputSource: ROC curves/answer}
  ROC report: {outputSource: ROC curves/report}
  Answer of Locations of best sites: {outputSource: Locations of best sites/answer}
  Locations report: {outputSource: Locations of best sites/report}
  Answer of Co-TF adjacency: {outputSource: Co-TF adjacency/answer}
  Co-factor report: {outputSource: Co-TF adjacency/report}
  Co-factors: {outputSource: Co-TF adjacency/cofactors}
  Answer of Site search: {outputSource: Site search/answer}
  Sites: {outputSource: Site search/sites}
  Answer of Peak targets: {outputSource: Peak targets/answer}
  Target report: {outputSource: Peak targets/report}
  Target genes: {outputSource: Peak targets/gene_table}
steps:
  Site enrichment:
    doc: Ranks the library in the peaks.
    position: {left: 400, top: 0}
    tool_id: sitesift_enrich
    state:
      regions:
        kind: peaks
        'yes': {$link: Peaks}
        reference:
          source: all_fasta
          genome: {$link: Genome}
        'no': null
        background: auto
        differential: {direction: up, max_padj: 0.05, min_log2_fold_change: 1.0}
        annotation: null
      library:
        source: jaspar
        taxon: {$link: Group of species}
      genes: null
      known_targets: {source: none}
      published: {rank_by: adjusted_test, model: log_odds, count: sites, correction: lognormal, max_site_rate: 0.005,
        each_strand: false, profile_cutoff: site_cutoff}
      advanced:
        max_q: {$link: Largest q-value}
        width: null
        whole_peaks: false
        keep_repeats: false
        motif_genes: null
        name: null
        contrast: null
        column: null
        seed: 0
    out:
      targets: {hide: true}
      factors: {hide: true}
  Motif discovery:
    doc: Finds motifs without a library.
    position: {left: 400, top: 700}
    tool_id: sitesift_discover
    state:
      regions:
        kind: peaks
        'yes': {$link: Peaks}
        reference:
          source: all_fasta
          genome: {$link: Genome}
        'no': null
        background: auto
        differential: {direction: up, max_padj: 0.05, min_log2_fold_change: 1.0}
      library:
        source: jaspar
        taxon: {$link: Group of species}
      count: 10
      advanced:
        max_q: {$link: Largest q-value}
        width: null
        whole_peaks: false
        keep_repeats: false
        motif_genes: null
        name: null
        contrast: null
        column: null
        seed: 0
    out:
      sites: {hide: true}
  Peak targets:
    doc: Links the peaks to genes, if there is an annotation.
    position: {left: 400, top: 1400}
    tool_id: sitesift_annotate
    in: {given: Gene annotation}
    when: $(inputs.given !== null)
    state:
      first_field: unused
      peaks: {$link: Peaks}
      annotation: {$link: Gene annotation}
      response: {given: 'no'}
      sites: {wanted: 'no'}
      advanced: {reach: null, upstream: 1000, downstream: 100, contrast: null, column: null, motif_genes: null,
        name: null, seed: 0}
    out:
      goseq: {hide: true}
  ROC curves:
    doc: Compares the site models of the top motif.
    position: {left: 800, top: 0}
    tool_id: sitesift_roc
    state:
      regions:
        kind: peaks
        peaks: {$link: Peaks}
        reference:
          source: all_fasta
          genome: {$link: Genome}
      library:
        source: history
        motifs: {$link: Site enrichment/top_motif}
      choice: {by: none}
      tau: '25'
      advanced:
        width: null
        whole_peaks: false
        model: [additive, multiplicative, match]
        ips_window: 100
        background: auto
        keep_repeats: false
        shuffle: dinucleotide
        shuffles: 10
        bootstraps: 200
        filter_motif: null
        revise: false
        motif_genes: null
        name: null
        contrast: null
        column: null
        seed: 0
    out:
      curves: {hide: true}
      kept: {hide: true}
  Locations of best sites:
    doc: Tells direct from tethered binding.
    position: {left: 800, top: 700}
    tool_id: sitesift_locations
    state:
      regions:
        kind: peaks
        peaks: {$link: Peaks}
        reference:
          source: all_fasta
          genome: {$link: Genome}
      library:
        source: history
        motifs: {$link: Site enrichment/top_motif}
      choice: {by: none}
      advanced:
        width: null
        whole_peaks: false
        model: [additive, multiplicative, match]
        ips_window: 100
        motif_genes: null
        name: null
        contrast: null
        column: null
        seed: 0
    out:
      density: {hide: true}
      sites: {hide: true}
      site_table: {hide: true}
  Co-TF adjacency:
    doc: Finds the factors that bind beside the top motif.
    position: {left: 800, top: 1400}
    tool_id: sitesift_cotf
    state:
      regions:
        kind: peaks
        peaks: {$link: Peaks}
        reference:
          source: all_fasta
          genome: {$link: Genome}
      library:
        source: jaspar
        taxon: {$link: Group of species}
      primary:
        by: file
        primary_motifs: {$link: Site enrichment/top_motif}
      published: {rank_by: adjusted_test, bin_width: 25, gamma_shape: 2.0, gamma_scale: 4.0, second_order_weight: 0.0}
      advanced:
        reach: 1000
        max_q: {$link: Largest q-value}
        known: null
        motif_genes: null
        name: null
        contrast: null
        column: null
        seed: 0
    out:
      bins: {hide: true}
  Site search:
    doc: Lists the top motif's sites in the peaks as BED.
    position: {left: 800, top: 2100}
    tool_id: sitesift_search
    state:
      regions:
        kind: peaks
        peaks: {$link: Peaks}
        reference:
          source: all_fasta
          genome: {$link: Genome}
      wanted:
        kind: motifs
        library:
          source: history
          motifs: {$link: Site enrichment/top_motif}
        choice: {by: none}
        rule:
          by: p_value
          p_value: {$link: Largest p-value of a site}
          background_gc: 0.5
        each_strand: false
      table: false
      annotation: null
      advanced: {width: null, whole_peaks: false, motif_genes: null, name: null, contrast: null, column: null, seed: 0}
    out:
      counts: {hide: true}
report:
  markdown: |
    # ChIP-seq peaks to answers

    Read the first answer before the others: they describe the top motif even if it is not enriched. A step that was skipped for want of its input answers *null*.

    ## Did the ChIP work?

    ```galaxy
    history_dataset_embedded(output="Answer of Site enrichment")
    ```

    ```galaxy
    history_dataset_display(output="Enrichment report", collapse="The full report")
    ```

    ## Which motifs are found without a library?

    ```galaxy
    history_dataset_embedded(output="Answer of Motif discovery")
    ```

    ```galaxy
    history_dataset_display(output="Discovery report", collapse="The full report")
    ```

    ## How well does the top motif mark the peaks?

    ```galaxy
    history_dataset_embedded(output="Answer of ROC curves")
    ```

    ```galaxy
    history_dataset_display(output="ROC report", collapse="The full report")
    ```

    ## Does its factor bind directly?

    ```galaxy
    history_dataset_embedded(output="Answer of Locations of best sites")
    ```

    ```galaxy
    history_dataset_display(output="Locations report", collapse="The full report")
    ```

    ## Who binds beside it?

    ```galaxy
    history_dataset_embedded(output="Answer of Co-TF adjacency")
    ```

    ```galaxy
    history_dataset_display(output="Co-factor report", collapse="The full report")
    ```

    ## Where are its sites?

    ```galaxy
    history_dataset_embedded(output="Answer of Site search")
    ```

    ## Which genes are the targets? (with an annotation)

    ```galaxy
    history_dataset_embedded(output="Answer of Peak targets")
    ```

    ```galaxy
    history_dataset_display(output="Target report", collapse="The full report")
    ```
