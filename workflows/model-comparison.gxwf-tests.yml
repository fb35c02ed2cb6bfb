- doc: Two simulated experiments, called by one finder
  job:
    Peaks of the first finder:
      class: Collection
      collection_type: list
      elements:
      - {identifier: CTCF, class: File, path: ../docs/tutorials/data/sharp/CTCF.narrowPeak, filetype: encodepeak}
      - {identifier: SRF, class: File, path: ../docs/tutorials/data/sharp/SRF.narrowPeak, filetype: encodepeak}
    Genome: {class: File, path: ../docs/tutorials/data/genome.fa.gz, filetype: fasta.gz}
    Motif table: {class: File, path: ../docs/tutorials/data/motifs.tsv, filetype: tabular}
  outputs:
    Model means, first finder:
      asserts:
        has_line_matching: {expression: matched_auc\t(15|25|50|100)\t\w+\t2\t.*, n: 12}
- doc: No signal. Evenly spaced places of random DNA
  job:
    Peaks of the first finder:
      class: Collection
      collection_type: list
      elements:
      - {identifier: unbound, class: File, path: ../test-data/galaxy/no_signal/peaks.bed, filetype: bed, dbkey: toy}
    Motif table: {class: File, path: ../test-data/galaxy/no_signal/motifs.tsv, filetype: tabular}
    Fewest peaks: 10
    Peaks of the second finder:
      class: Collection
      collection_type: list
      elements:
      - {identifier: unbound, class: File, path: ../test-data/galaxy/no_signal/other_peaks.bed, filetype: bed, dbkey: toy}
    Genome: {class: File, path: ../test-data/inputs/fasta/clean.fa, filetype: fasta}
  outputs:
    Model means, first finder:
      asserts:
        has_line_matching: {expression: matched_auc\t25\t\w+\t1\t.*, n: 3}
    Model means, second finder:
      asserts:
        has_line_matching: {expression: matched_auc\t25\t\w+\t1\t.*, n: 3}
    Experiments:
      asserts:
        has_line_matching: {expression: unbound\t.*}
