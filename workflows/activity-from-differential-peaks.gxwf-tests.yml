- doc: Simulated peaks, of which those with IRF9 sites gain and those with SRF sites lose
  job:
    Differential peaks: {class: File, path: ../docs/tutorials/data/differential.tsv, filetype: tabular}
    Genome: {class: File, path: ../docs/tutorials/data/genome.fa.gz, filetype: fasta.gz}
    Signalling network: {class: File, path: ../lib/sitesift/data/demo/simulated/network.sif, filetype: sif}
  outputs:
    Motifs:
      asserts:
        has_line_matching: {expression: '[^\t]+\tMA0083\.3\tSRF\t[^\t]+\ttrue\t-.*'}
    Regulators:
      asserts:
        has_line_matching: {expression: KINASE1\t.*}
- doc: No signal. No peak changes
  job:
    Differential peaks: {class: File, path: ../test-data/galaxy/no_signal/differential.tsv, filetype: tabular, dbkey: toy}
    Signalling network: {class: File, path: ../test-data/inputs/networks/clean.sif, filetype: sif}
    Genome: {class: File, path: ../test-data/inputs/fasta/clean.fa, filetype: fasta}
  outputs:
    Motifs:
      asserts:
        has_line_matching: {expression: .*\ttrue\t.*, n: 0}
