"""What one player knows of a game, and games that fit it."""
