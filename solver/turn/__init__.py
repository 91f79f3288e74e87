"""The game tree: priority, turn-based actions, and choices answered by replay."""
