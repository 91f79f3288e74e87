"""The result of an audit: as JSON, on the terminal, as a sheet and as a page."""
