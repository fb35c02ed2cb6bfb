- doc: Simulated genes, with sites of the IRF family and RELA in the 40 that go up
  job:
    Expression table: {class: File, path: ../lib/sitesift/data/demo/simulated/expression.tsv, filetype: tabular}
    Signalling network: {class: File, path: ../lib/sitesift/data/demo/simulated/network.sif, filetype: sif}
    Promoters: {class: File, path: ../test-data/galaxy/demo_promoters.fa.gz, filetype: fasta.gz}
  outputs:
    Factors:
      asserts:
        has_line_matching: {expression: (IRF9|RELA|IRF2)\t.*, n: 3}
    Regulators:
      asserts:
        has_line_matching: {expression: KINASE1\t.*\t.*IRF9.*\tactivated\t.*}
    Sites:
      asserts:
        has_line_matching: {expression: 'SIM\d+\t\d+\t\d+\tRELA\|MA0107\.1\t\d+\t[+-]'}
- doc: No signal. No gene changes
  job:
    Expression table: {class: File, path: ../test-data/galaxy/no_signal/expression.tsv, filetype: tabular}
    Promoters: {class: File, path: ../test-data/galaxy/promoters.fa, filetype: fasta}
    Signalling network: {class: File, path: ../test-data/inputs/networks/clean.sif, filetype: sif}
  outputs:
    Factors:
      asserts:
        has_n_lines: {n: 1}
    Sites:
      asserts:
        has_n_lines: {n: 0}
