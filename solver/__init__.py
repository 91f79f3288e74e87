"""The verbs, free of any game."""
