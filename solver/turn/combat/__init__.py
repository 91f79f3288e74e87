"""Attacks and blocks as exact spaces, for any game."""
