- doc: No signal. No peak changes
  job:
    Differential peaks: {class: File, path: ../test-data/galaxy/no_signal/differential.tsv, filetype: tabular, dbkey: toy}
    Genome: toy
  outputs:
    Motifs:
      asserts:
        has_line_matching: {expression: .*\ttrue\t.*, n: 0}
