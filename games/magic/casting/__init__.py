"""Declaring a play: who may cast or activate what, when, and at what total cost."""
