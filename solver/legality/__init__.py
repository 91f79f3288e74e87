"""Listing, checking and explaining plays."""
