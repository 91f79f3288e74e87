"""The nouns, free of any game."""
