"""Promoter sets."""
