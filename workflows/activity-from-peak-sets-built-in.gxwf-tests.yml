- doc: No signal. Two sets of evenly spaced places of random DNA
  job:
    Sets of peaks:
      class: Collection
      collection_type: list
      elements:
      - {identifier: one, class: File, path: ../test-data/galaxy/no_signal/peaks.bed, filetype: bed, dbkey: toy}
      - {identifier: other, class: File, path: ../test-data/galaxy/no_signal/other_peaks.bed, filetype: bed, dbkey: toy}
    Genome: toy
  outputs:
    Motifs:
      asserts:
        has_line_matching: {expression: .*\ttrue\t.*, n: 0}
