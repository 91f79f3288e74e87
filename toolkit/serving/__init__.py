"""The engine for other programs: JSON Lines, MCP and JSON Schemas."""
