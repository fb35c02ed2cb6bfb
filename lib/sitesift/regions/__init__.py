"""Windows, intervals, composition, controls and repeats."""
