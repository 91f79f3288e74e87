"""Continuous text."""
