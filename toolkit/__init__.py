"""List, count, check and resolve every legal play in trading card games."""
