- doc: No signal. No gene changes
  job:
    Expression table: {class: File, path: ../test-data/galaxy/no_signal/expression.tsv, filetype: tabular}
    Gene annotation: {class: File, path: ../test-data/inputs/genes/clean.gtf, filetype: gtf, dbkey: toy}
    Genome: toy
  outputs:
    Factors:
      asserts:
        has_n_lines: {n: 1}
    Sites:
      asserts:
        has_n_lines: {n: 0}
