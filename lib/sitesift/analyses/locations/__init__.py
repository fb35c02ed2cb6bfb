"""Locations of best sites."""
