"""How positions, plays and moves are written and read."""
