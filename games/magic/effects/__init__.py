"""One-shot effects, and the resolution of spells and abilities."""
