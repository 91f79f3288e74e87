"""A saved game as one HTML page."""
