"""Upstream regulators."""
