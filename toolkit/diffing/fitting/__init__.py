"""Fit scenarios to what an engine says that it can take."""
