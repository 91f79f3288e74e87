"""What the toolkit needs of this game."""
