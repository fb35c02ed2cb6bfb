- doc: Simulated genes, with sites of the IRF family and RELA in the 40 that go up
  job:
    Expression table: {class: File, path: ../lib/sitesift/data/demo/simulated/expression.tsv, filetype: tabular}
    Signalling network: {class: File, path: ../lib/sitesift/data/demo/simulated/network.sif, filetype: sif}
    Gene annotation: {class: File, path: ../lib/sitesift/data/demo/simulated/genes.gtf, filetype: gtf}
    Genome: {class: File, path: ../lib/sitesift/data/demo/simulated/genome.fa.gz, filetype: fasta.gz}
    Phosphoproteomics: {class: File, path: ../lib/sitesift/data/demo/simulated/phospho.tsv, filetype: tabular}
  outputs:
    Factors:
      asserts:
        has_line_matching: {expression: (IRF9|RELA|IRF2)\t.*, n: 3}
    Regulators:
      asserts:
        has_line_matching: {expression: KINASE1\t.*\t.*IRF9.*\tactivated\t.*}
    Sites:
      asserts:
        has_line_matching: {expression: 'chrGenes\t\d+\t\d+\tRELA\|MA0107\.1\t\d+\t[+-]'}
- doc: No signal. No gene changes
  job:
    Expression table: {class: File, path: ../test-data/galaxy/no_signal/expression.tsv, filetype: tabular}
    Gene annotation: {class: File, path: ../test-data/inputs/genes/clean.gtf, filetype: gtf, dbkey: toy}
    Signalling network: {class: File, path: ../test-data/inputs/networks/clean.sif, filetype: sif}
    Genome: {class: File, path: ../test-data/inputs/fasta/clean.fa, filetype: fasta}
  outputs:
    Factors:
      asserts:
        has_n_lines: {n: 1}
    Sites:
      asserts:
        has_n_lines: {n: 0}
