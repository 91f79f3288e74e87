"""Noun phrases and numbers."""
