"""Summary on AUCs."""
