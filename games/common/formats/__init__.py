"""Reading users' files, whatever the game: bytes, encodings, containers and their limits."""
