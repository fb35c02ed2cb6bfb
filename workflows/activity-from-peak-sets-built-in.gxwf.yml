# Written from activity-from-peak-sets.gxwf.yml by scripts/galaxy/update_workflows.py.
class: GalaxyWorkflow
label: 'sitesift: Factor activity, from sets of peaks (built-in genome)'
doc: Which factors set each of several sets of peaks apart from the others, such as those of cell types or time
  points? With a signalling network, it goes on to the proteins upstream of these factors.
license: MIT
release: '0.2'
creator:
- {class: Organization, name: sitesift}
inputs:
  Sets of peaks:
    position: {left: 0, top: 0}
    type: collection
    collection_type: list
    doc: One peak file for each condition, named after it.
    format: [bed, encodepeak, interval, tabular, txt]
  Genome:
    position: {left: 0, top: 130}
    type: text
    doc: One of this server's genomes, of the same assembly as the coordinates.
    restrictOnConnections: true
  Signalling network:
    position: {left: 0, top: 260}
    type: data
    doc: SIF, or a SIGNOR or OmniPath table as downloaded. To use it, also name the set to explain.
    format: [sif, tabular, tsv, csv, txt]
    optional: true
  Set to explain:
    position: {left: 0, top: 390}
    type: text
    doc: With a network, the name of the one set whose factors are traced to their regulators.
    optional: true
  Group of species:
    position: {left: 0, top: 520}
    type: text
    doc: The part of JASPAR CORE to use.
    default: vertebrates
    restrictOnConnections: true
  Largest q-value:
    position: {left: 0, top: 650}
    type: float
    doc: A motif, a factor or a regulator counts as a finding up to this false discovery rate.
    default: 0.05
outputs:
  Answer of Factor activity: {outputSource: Factor activity/answer}
  Activity report: {outputSource: Factor activity/report}
  Factors: {outputSource: Factor activity/factor_table}
  Motifs: {outputSource: Factor activity/motif_table}
  Answer of Upstream regulators: {outputSource: Upstream regulators/answer}
  Regulator report: {outputSource: Upstream regulators/report}
  Regulators: {outputSource: Upstream regulators/regulators}
steps:
  Factor activity:
    doc: Tests every motif of the library in every condition.
    position: {left: 400, top: 0}
    tool_id: sitesift_activity
    state:
      conditions:
        kind: peak_sets
        set: {$link: Sets of peaks}
        reference:
          source: all_fasta
          genome: {$link: Genome}
      library:
        source: jaspar
        taxon: {$link: Group of species}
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
  Upstream regulators:
    doc: Finds the signalling proteins that the factors share, if there is a network and a set to explain.
    position: {left: 800, top: 0}
    tool_id: sitesift_regulators
    in: {given: Signalling network, chosen: Set to explain}
    when: $(inputs.given !== null && Boolean(inputs.chosen))
    state:
      first_field: unused
      factors: {$link: Factor activity/factor_table}
      condition: {$link: Set to explain}
      signalling:
        source: history
        network: {$link: Signalling network}
      radius: 2
      phospho: null
      genes: null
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
    # Factor activity, from sets of peaks

    Related factors have near-identical motifs, so read each group of look-alikes as one finding. A step that was skipped for want of its input answers *null*.

    ## Which factors differ in activity?

    ```galaxy
    history_dataset_embedded(output="Answer of Factor activity")
    ```

    ```galaxy
    history_dataset_display(output="Activity report", collapse="The full report")
    ```

    ## What do the factors share? (with a network and a set to explain)

    ```galaxy
    history_dataset_embedded(output="Answer of Upstream regulators")
    ```

    ```galaxy
    history_dataset_display(output="Regulator report", collapse="The full report")
    ```
