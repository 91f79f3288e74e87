"""Choices that one sentence makes and a later one uses."""
