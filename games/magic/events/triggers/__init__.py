"""Triggered abilities: what sets them off, how they wait, and delayed ones."""
