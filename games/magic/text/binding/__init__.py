"""Resolve the targets, pronouns and X of parsed sentences."""
