"""Audit a set, cube or deck for balance."""

from .conducting import audit

__all__ = ["audit"]
