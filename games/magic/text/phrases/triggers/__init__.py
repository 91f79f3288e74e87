"""Trigger conditions."""
