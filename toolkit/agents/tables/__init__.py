"""Games that people and language models play in words: in a terminal, over MCP or over JSON Lines."""
