"""ROC curves for best sites union."""
