- doc: Simulated peaks of two factors
  job:
    Sets of peaks:
      class: Collection
      collection_type: list
      elements:
      - {identifier: IRF9, class: File, path: ../docs/tutorials/data/sharp/IRF9.narrowPeak, filetype: encodepeak}
      - {identifier: SRF, class: File, path: ../docs/tutorials/data/sharp/SRF.narrowPeak, filetype: encodepeak}
    Genome: {class: File, path: ../docs/tutorials/data/genome.fa.gz, filetype: fasta.gz}
  outputs:
    Motifs:
      asserts:
        has_line_matching: {expression: 'SRF\tMA0083\.3\tSRF\t[^\t]+\ttrue\t\d.*'}
- doc: No signal. Two sets of evenly spaced places of random DNA
  job:
    Sets of peaks:
      class: Collection
      collection_type: list
      elements:
      - {identifier: one, class: File, path: ../test-data/galaxy/no_signal/peaks.bed, filetype: bed, dbkey: toy}
      - {identifier: other, class: File, path: ../test-data/galaxy/no_signal/other_peaks.bed, filetype: bed, dbkey: toy}
    Signalling network: {class: File, path: ../test-data/inputs/networks/clean.sif, filetype: sif}
    Set to explain: one
    Genome: {class: File, path: ../test-data/inputs/fasta/clean.fa, filetype: fasta}
  outputs:
    Motifs:
      asserts:
        has_line_matching: {expression: .*\ttrue\t.*, n: 0}
    Regulators:
      asserts:
        has_line_matching: {expression: node\t.*}
