"""Audit a set, cube or deck for balance."""

from .runner import audit

__all__ = ["audit"]
