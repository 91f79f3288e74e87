"""Costs, mana, and text about casting and activating."""
