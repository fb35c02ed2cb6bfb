class: GalaxyWorkflow
label: 'sitesift: Upstream analysis, from a promoter FASTA'
doc: From a differential expression table to the transcription factors behind the regulated genes and their sites.
  With a signalling network, it goes on to the proteins upstream of these factors.
license: MIT
release: '0.2'
creator:
- {class: Organization, name: sitesift}
inputs:
  Expression table:
    position: {left: 0, top: 0}
    type: data
    doc: The whole table of DESeq2, edgeR or limma, with the unchanged genes too.
    format: [tabular, tsv, csv, txt]
  Promoters:
    position: {left: 0, top: 130}
    type: data
    doc: The promoters of all genes as FASTA, each header beginning with the gene's id.
    format: [fasta, fasta.gz]
  Regulons:
    position: {left: 0, top: 260}
    type: data
    doc: The factors' known targets (CollecTRI, DoRothEA, TRRUST or GMT), which tell look-alike factors apart.
    format: [tabular, tsv, csv, txt]
    optional: true
  Signalling network:
    position: {left: 0, top: 390}
    type: data
    doc: SIF, or a SIGNOR or OmniPath table as downloaded. Without it, the workflow ends at the factors.
    format: [sif, tabular, tsv, csv, txt]
    optional: true
  Phosphoproteomics:
    position: {left: 0, top: 520}
    type: data
    doc: Proteins or phosphosites with log2 fold changes or labels, to check the regulators against.
    format: [tabular, tsv, csv, txt]
    optional: true
  Direction:
    position: {left: 0, top: 650}
    type: text
    doc: Which regulated genes to explain.
    default: up
    restrictOnConnections: true
  Largest adjusted p-value:
    position: {left: 0, top: 780}
    type: float
    doc: Of a regulated gene.
    default: 0.05
  Least log2 fold change:
    position: {left: 0, top: 910}
    type: float
    doc: Of a regulated gene; 1 is twofold.
    default: 1.0
  Group of species:
    position: {left: 0, top: 1040}
    type: text
    doc: The part of JASPAR CORE to use.
    default: vertebrates
    restrictOnConnections: true
  Largest q-value:
    position: {left: 0, top: 1170}
    type: float
    doc: A motif or a regulator counts as a finding up to this false discovery rate.
    default: 0.05
  Most steps:
    position: {left: 0, top: 1300}
    type: int
    doc: From a regulator to a factor.
    default: 2
outputs:
  Answer of Promoter sets: {outputSource: Promoter sets/answer}
  Promoter report: {outputSource: Promoter sets/report}
  Answer of Site enrichment: {outputSource: Site enrichment/answer}
  Enrichment report: {outputSource: Site enrichment/report}
  Factors: {outputSource: Site enrichment/factors}
  Targets: {outputSource: Site enrichment/targets}
  Answer of Site search: {outputSource: Site search/answer}
  Sites: {outputSource: Site search/sites}
  Answer of Upstream regulators: {outputSource: Upstream regulators/answer}
  Regulator report: {outputSource: Upstream regulators/report}
  Regulators: {outputSource: Upstream regulators/regulators}
  Subnetwork: {outputSource: Upstream regulators/subnetwork}
steps:
  Promoter sets:
    doc: Takes the promoters of the regulated and the unchanged genes.
    position: {left: 400, top: 0}
    tool_id: sitesift_promoters
    state:
      regulated:
        kind: expression
        expression: {$link: Expression table}
        direction: {$link: Direction}
        max_padj: {$link: Largest adjusted p-value}
        min_log2_fold_change: {$link: Least log2 fold change}
      known:
        kind: promoters
        promoters: {$link: Promoters}
      advanced: {no_genes: null, name: null, contrast: null, column: null, seed: 0}
  Site enrichment:
    doc: Finds the motifs, and so the factors, that tell the two sets apart.
    position: {left: 800, top: 0}
    tool_id: sitesift_enrich
    state:
      regions:
        kind: sequences
        'yes': {$link: Promoter sets/yes_promoters}
        'no': {$link: Promoter sets/no_promoters}
      library:
        source: jaspar
        taxon: {$link: Group of species}
      genes: {$link: Promoter sets/gene_table}
      known_targets:
        source: history
        regulons: {$link: Regulons}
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
      top_motif: {hide: true}
  Site search:
    doc: Lists the enriched motifs' sites in the regulated promoters, counted from each promoter's start.
    position: {left: 1200, top: 0}
    tool_id: sitesift_search
    state:
      regions:
        kind: sequences
        sequences: {$link: Promoter sets/yes_promoters}
      wanted:
        kind: profile
        profile: {$link: Site enrichment/profile}
        motif: null
      table: false
      annotation: null
      advanced: {width: null, whole_peaks: false, motif_genes: null, name: null, contrast: null, column: null, seed: 0}
    out:
      counts: {hide: true}
  Upstream regulators:
    doc: Finds the signalling proteins that the factors share, if there is a network.
    position: {left: 1200, top: 700}
    tool_id: sitesift_regulators
    in: {given: Signalling network}
    when: $(inputs.given !== null)
    state:
      first_field: unused
      factors: {$link: Site enrichment/factors}
      condition: null
      signalling:
        source: history
        network: {$link: Signalling network}
      radius: {$link: Most steps}
      phospho: {$link: Phosphoproteomics}
      genes: {$link: Promoter sets/gene_table}
      columns: {phospho_cutoff: 1.0, phospho_gene_column: null, phospho_value_column: null, phospho_significance_column: null,
        source_column: null, target_column: null}
      chance:
        library:
          source: jaspar
          taxon: {$link: Group of species}
        universe: null
        draws: 1000
      advanced:
        direction: upstream
        max_q: {$link: Largest q-value}
        rank_by: evidence
        top: 20
        penalty: 0.1
        expressed: null
        keep_transcriptional: false
        motif_genes: null
        name: null
        contrast: null
        column: null
        seed: 0
report:
  markdown: |
    # Upstream analysis, from a promoter FASTA

    Each answer rests on the one before it. If too few genes are regulated, run the workflow again with looser thresholds. A step that was skipped for want of its input answers *null*.

    ## Were the genes found?

    ```galaxy
    history_dataset_embedded(output="Answer of Promoter sets")
    ```

    ```galaxy
    history_dataset_display(output="Promoter report", collapse="The full report")
    ```

    ## Which factors act on them?

    ```galaxy
    history_dataset_embedded(output="Answer of Site enrichment")
    ```

    ```galaxy
    history_dataset_display(output="Enrichment report", collapse="The full report")
    ```

    ## Where do they bind?

    ```galaxy
    history_dataset_embedded(output="Answer of Site search")
    ```

    ## What do the factors share? (with a network)

    ```galaxy
    history_dataset_embedded(output="Answer of Upstream regulators")
    ```

    ```galaxy
    history_dataset_display(output="Regulator report", collapse="The full report")
    ```
