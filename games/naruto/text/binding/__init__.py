"""Giving targets, pronouns and X their meanings."""
