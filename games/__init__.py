"""One folder a game, and what their card-text grammars share."""
