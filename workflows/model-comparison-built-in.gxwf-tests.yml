- doc: No signal. Evenly spaced places of random DNA
  job:
    Peaks of the first finder:
      class: Collection
      collection_type: list
      elements:
      - {identifier: unbound, class: File, path: ../test-data/galaxy/no_signal/peaks.bed, filetype: bed, dbkey: toy}
    Motif table: {class: File, path: ../test-data/galaxy/no_signal/motifs.tsv, filetype: tabular}
    Fewest peaks: 10
    Genome: toy
  outputs:
    Model means, first finder:
      asserts:
        has_line_matching: {expression: matched_auc\t25\t\w+\t1\t.*, n: 3}
