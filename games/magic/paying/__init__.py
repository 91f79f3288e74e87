"""Costs, mana abilities, and finding, checking and making whole payments."""
