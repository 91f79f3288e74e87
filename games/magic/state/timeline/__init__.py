"""Edits that keep timestamps, durations and references true. Nothing here triggers or is replaced."""
