"""Peak targets."""
