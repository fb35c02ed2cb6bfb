"""Factor activity."""
