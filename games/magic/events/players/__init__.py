"""What players do apart from their cards: venturing into dungeons, and leaving the game."""
