"""Win rates, from games that the heuristic bot plays against itself."""
