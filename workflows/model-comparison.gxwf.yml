class: GalaxyWorkflow
label: 'sitesift: Model comparison'
doc: Which site model does best over many ChIP-seq experiments? Measures every experiment's ROC curves and summarises
  them. Given a second peak finder's calls, it does the same for those, and compares the two finders.
license: MIT
release: '0.2'
creator:
- {class: Organization, name: sitesift}
inputs:
  Peaks of the first finder:
    position: {left: 0, top: 0}
    type: collection
    collection_type: list
    doc: One peak file for each experiment, named after it.
    format: [bed, encodepeak, interval, tabular, txt]
  Peaks of the second finder:
    position: {left: 0, top: 130}
    type: collection
    collection_type: list
    doc: The same experiments under the same names. Without it, only the site models are compared.
    format: [bed, encodepeak, interval, tabular, txt]
    optional: true
  Genome:
    position: {left: 0, top: 260}
    type: data
    doc: The assembly that the peaks were called on, as FASTA or 2bit.
    format: [fasta, fasta.gz, twobit]
  Motif table:
    position: {left: 0, top: 390}
    type: data
    doc: Two columns, the experiment's name and the name or JASPAR id of its motif.
    format: [tabular, tsv, csv, txt]
  Control table:
    position: {left: 0, top: 520}
    type: data
    doc: Two columns, the experiment's name and yes or no for whether it had a control.
    format: [tabular, tsv, csv, txt]
    optional: true
  Fewest peaks:
    position: {left: 0, top: 650}
    type: int
    doc: Experiments with fewer peaks are left out of the summaries.
    default: 200
  Group of species:
    position: {left: 0, top: 780}
    type: text
    doc: The part of JASPAR CORE to use.
    default: vertebrates
    restrictOnConnections: true
  Name of the first finder:
    position: {left: 0, top: 910}
    type: text
    doc: For the report that compares the finders. If empty, the name of its list.
    optional: true
  Name of the second finder:
    position: {left: 0, top: 1040}
    type: text
    doc: Likewise.
    optional: true
outputs:
  Answer of Summary on AUCs for the first finder: {outputSource: 'Summary on AUCs, first finder/answer'}
  Model report for the first finder: {outputSource: 'Summary on AUCs, first finder/report'}
  Model means, first finder: {outputSource: 'Summary on AUCs, first finder/models'}
  Answer of Summary on AUCs for the second finder: {outputSource: 'Summary on AUCs, second finder/answer'}
  Model report for the second finder: {outputSource: 'Summary on AUCs, second finder/report'}
  Model means, second finder: {outputSource: 'Summary on AUCs, second finder/models'}
  Answer of Peak finders comparison: {outputSource: Peak finders comparison/answer}
  Finder report: {outputSource: Peak finders comparison/report}
  Experiments: {outputSource: Peak finders comparison/experiments}
steps:
  ROC curves, first finder:
    doc: One job for each experiment.
    position: {left: 400, top: 0}
    tool_id: sitesift_roc
    state:
      regions:
        kind: peaks
        peaks: {$link: Peaks of the first finder}
        reference:
          source: history
          genome: {$link: Genome}
      library:
        source: jaspar
        taxon: {$link: Group of species}
      choice:
        by: table
        motif_table: {$link: Motif table}
      tau: 25, 50, 15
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
  Summary on AUCs, first finder:
    doc: Compares the site models over the experiments.
    position: {left: 800, top: 0}
    tool_id: sitesift_auc_summary
    state:
      first_field: unused
      tables: {$link: 'ROC curves, first finder/aucs'}
      min_regions: {$link: Fewest peaks}
      advanced: {tau: 25, matrix: given, model: null, name: Peaks of the first finder, seed: 0}
    out:
      differences: {hide: true}
  ROC curves, second finder:
    doc: One job for each experiment.
    position: {left: 400, top: 700}
    tool_id: sitesift_roc
    in: {given: Peaks of the second finder}
    when: $(inputs.given !== null)
    state:
      regions:
        kind: peaks
        peaks: {$link: Peaks of the second finder}
        reference:
          source: history
          genome: {$link: Genome}
      library:
        source: jaspar
        taxon: {$link: Group of species}
      choice:
        by: table
        motif_table: {$link: Motif table}
      tau: 25, 50, 15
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
  Summary on AUCs, second finder:
    doc: Compares the site models over the experiments.
    position: {left: 800, top: 700}
    tool_id: sitesift_auc_summary
    when: $(inputs.tables[0] !== null)
    state:
      first_field: unused
      tables: {$link: 'ROC curves, second finder/aucs'}
      min_regions: {$link: Fewest peaks}
      advanced: {tau: 25, matrix: given, model: null, name: Peaks of the second finder, seed: 0}
    out:
      differences: {hide: true}
  Peak finders comparison:
    doc: Compares the peaks themselves, and judges them by their sites.
    position: {left: 400, top: 1400}
    tool_id: sitesift_peak_finders
    when: $(inputs.calls.second !== null)
    state:
      calls:
        kind: collections
        first: {$link: Peaks of the first finder}
        second: {$link: Peaks of the second finder}
        controls: {$link: Control table}
      first_label: {$link: Name of the first finder}
      second_label: {$link: Name of the second finder}
      sites:
        wanted: 'yes'
        reference:
          source: history
          genome: {$link: Genome}
        library:
          source: jaspar
          taxon: {$link: Group of species}
        choice:
          by: table
          motif_table: {$link: Motif table}
        top_peaks: 500
      advanced: {motif_genes: null, name: null, contrast: null, column: null, seed: 0}
    out:
      density: {hide: true}
report:
  markdown: |
    # Model comparison

    The history also has a report on each experiment, from ROC curves. A step that was skipped for want of its input answers *null*.

    ## Which site model wins on the first finder's peaks?

    ```galaxy
    history_dataset_embedded(output="Answer of Summary on AUCs for the first finder")
    ```

    ```galaxy
    history_dataset_display(output="Model report for the first finder", collapse="The full report")
    ```

    ## And on the second finder's? (with two finders)

    ```galaxy
    history_dataset_embedded(output="Answer of Summary on AUCs for the second finder")
    ```

    ```galaxy
    history_dataset_display(output="Model report for the second finder", collapse="The full report")
    ```

    ## Which finder is better? (with two finders)

    ```galaxy
    history_dataset_embedded(output="Answer of Peak finders comparison")
    ```

    ```galaxy
    history_dataset_display(output="Finder report", collapse="The full report")
    ```
