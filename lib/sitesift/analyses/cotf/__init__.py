"""Co-TF adjacency."""
