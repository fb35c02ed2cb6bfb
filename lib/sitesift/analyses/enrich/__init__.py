"""Site enrichment."""
