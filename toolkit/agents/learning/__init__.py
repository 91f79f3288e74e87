"""Whole games as numbered actions and arrays of numbers, for learning."""
