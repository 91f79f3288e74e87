"""Resolving a play, by its dependency graph."""
