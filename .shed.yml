name: sitesift
owner: sitesift
description: Which transcription factors act in ChIP-seq peaks or regulated genes, and what drives them
long_description: |
  Tools for transcription-factor binding sites: promoter sets from an expression table, motif enrichment that allows
  for base composition, motif discovery and comparison, factor activity across conditions, site search, ROC comparison of
  site models, locations of sites, co-factors, target genes, comparison of peak finders, and upstream regulators in a
  signalling network. JASPAR CORE is included, and no job uses the network.
type: unrestricted
categories:
  - ChIP-seq
  - Sequence Analysis
  - Transcriptomics
include:
  - {source: tools/*.xml, strip_components: 1}
  - {source: tools/run.py, strip_components: 1}
  - {source: lib/sitesift/**/*.py, strip_components: 1}
  - {source: lib/sitesift/report/templates/*, strip_components: 1}
  - {source: lib/sitesift/data/jaspar/*, strip_components: 1}
  - {source: lib/sitesift/data/factors/*, strip_components: 1}
  - {source: lib/sitesift/data/README.md, strip_components: 1}
  - LICENSE
  - test-data/galaxy/**
  - test-data/inputs/**
  - tool-data/*.sample
  - tool_data_table_conf.xml.sample
  - tool_data_table_conf.xml.test
