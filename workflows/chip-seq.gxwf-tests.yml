- doc: Simulated peaks, with FOXA2 sites at the summits and HNF4A sites 7 bp from them
  job:
    Peaks: {class: File, path: ../lib/sitesift/data/demo/simulated/sharp_1.narrowPeak.gz, filetype: encodepeak,
      decompress: true}
    Genome: {class: File, path: ../lib/sitesift/data/demo/simulated/genome.fa.gz, filetype: fasta.gz}
  outputs:
    Discovered motifs:
      asserts:
        has_text: {text: MOTIF}
    Co-factors:
      asserts:
        has_line_matching: {expression: 'MA0114\.5\tHNF4A\t[^\t]*\t[^\t]*\ttrue\t.*'}
    Sites:
      asserts:
        has_n_lines: {min: 60, max: 250}
- doc: No signal. Evenly spaced places of random DNA
  job:
    Peaks: {class: File, path: ../test-data/galaxy/no_signal/peaks.bed, filetype: bed, dbkey: toy}
    Gene annotation: {class: File, path: ../test-data/inputs/genes/clean.gtf, filetype: gtf}
    Genome: {class: File, path: ../test-data/inputs/fasta/clean.fa, filetype: fasta}
  outputs:
    Discovered motifs:
      asserts:
        not_has_text: {text: MOTIF}
