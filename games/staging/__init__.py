"""What the games share to build positions to order. Each game's own part is its `staging` package."""
