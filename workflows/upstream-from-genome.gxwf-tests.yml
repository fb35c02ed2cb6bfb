- doc: Simulated genes, with sites of IRF9, RELA and SRF in the 40 that go up
  job:
    Expression table: {class: File, path: ../lib/sitesift/data/demo/simulated/expression.tsv, filetype: tabular}
    Gene annotation: {class: File, path: ../lib/sitesift/data/demo/simulated/genes.gtf, filetype: gtf}
    Genome: {class: File, path: ../lib/sitesift/data/demo/simulated/genome.fa.gz, filetype: fasta.gz}
    Signalling network: {class: File, path: ../lib/sitesift/data/demo/simulated/network.sif, filetype: sif}
    Phosphoproteomics: {class: File, path: ../lib/sitesift/data/demo/simulated/phospho.tsv, filetype: tabular}
  outputs:
    Genes:
      asserts:
        has_line_matching: {expression: 'SIM\d+\t\w*\tyes\t.*', n: 40}
    Factors:
      asserts:
        has_line_matching: {expression: '(IRF9|RELA|SRF)\t.*', n: 3}
    Sites:
      asserts:
        has_line_matching: {expression: 'chrGenes\t\d+\t\d+\tSRF\|MA0083\.3\t\d+\t[+-]'}
    Regulators:
      asserts:
        has_line_matching: {expression: 'KINASE1\t.*\tIRF9,.*RELA,.*SRF.*'}
