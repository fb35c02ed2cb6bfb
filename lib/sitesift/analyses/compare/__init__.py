"""Motif comparison."""
