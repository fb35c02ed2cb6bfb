"""Gene ids, and what is known of genes."""
