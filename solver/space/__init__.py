"""Spaces that are counted, indexed and sampled without being listed."""
