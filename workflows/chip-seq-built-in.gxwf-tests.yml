- doc: No signal. Evenly spaced places of random DNA
  job:
    Peaks: {class: File, path: ../test-data/galaxy/no_signal/peaks.bed, filetype: bed, dbkey: toy}
    Genome: toy
  outputs:
    Discovered motifs:
      asserts:
        not_has_text: {text: MOTIF}
