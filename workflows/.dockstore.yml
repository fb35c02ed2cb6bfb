version: 1.2
workflows:
- name: activity-from-differential-peaks
  subclass: Galaxy
  publish: true
  primaryDescriptorPath: /activity-from-differential-peaks.gxwf.yml
  testParameterFiles: [/activity-from-differential-peaks.gxwf-tests.yml]
  authors:
  - {name: sitesift}
- name: activity-from-differential-peaks-built-in
  subclass: Galaxy
  publish: true
  primaryDescriptorPath: /activity-from-differential-peaks-built-in.gxwf.yml
  testParameterFiles: [/activity-from-differential-peaks-built-in.gxwf-tests.yml]
  authors:
  - {name: sitesift}
- name: activity-from-peak-sets
  subclass: Galaxy
  publish: true
  primaryDescriptorPath: /activity-from-peak-sets.gxwf.yml
  testParameterFiles: [/activity-from-peak-sets.gxwf-tests.yml]
  authors:
  - {name: sitesift}
- name: activity-from-peak-sets-built-in
  subclass: Galaxy
  publish: true
  primaryDescriptorPath: /activity-from-peak-sets-built-in.gxwf.yml
  testParameterFiles: [/activity-from-peak-sets-built-in.gxwf-tests.yml]
  authors:
  - {name: sitesift}
- name: chip-seq
  subclass: Galaxy
  publish: true
  primaryDescriptorPath: /chip-seq.gxwf.yml
  testParameterFiles: [/chip-seq.gxwf-tests.yml]
  authors:
  - {name: sitesift}
- name: chip-seq-built-in
  subclass: Galaxy
  publish: true
  primaryDescriptorPath: /chip-seq-built-in.gxwf.yml
  testParameterFiles: [/chip-seq-built-in.gxwf-tests.yml]
  authors:
  - {name: sitesift}
- name: model-comparison
  subclass: Galaxy
  publish: true
  primaryDescriptorPath: /model-comparison.gxwf.yml
  testParameterFiles: [/model-comparison.gxwf-tests.yml]
  authors:
  - {name: sitesift}
- name: model-comparison-built-in
  subclass: Galaxy
  publish: true
  primaryDescriptorPath: /model-comparison-built-in.gxwf.yml
  testParameterFiles: [/model-comparison-built-in.gxwf-tests.yml]
  authors:
  - {name: sitesift}
- name: upstream-from-genome
  subclass: Galaxy
  publish: true
  primaryDescriptorPath: /upstream-from-genome.gxwf.yml
  testParameterFiles: [/upstream-from-genome.gxwf-tests.yml]
  authors:
  - {name: sitesift}
- name: upstream-from-genome-built-in
  subclass: Galaxy
  publish: true
  primaryDescriptorPath: /upstream-from-genome-built-in.gxwf.yml
  testParameterFiles: [/upstream-from-genome-built-in.gxwf-tests.yml]
  authors:
  - {name: sitesift}
- name: upstream-from-promoters
  subclass: Galaxy
  publish: true
  primaryDescriptorPath: /upstream-from-promoters.gxwf.yml
  testParameterFiles: [/upstream-from-promoters.gxwf-tests.yml]
  authors:
  - {name: sitesift}
