"""The one test of motifs in sets of sequences: affinities, contrasts and independent signals."""
