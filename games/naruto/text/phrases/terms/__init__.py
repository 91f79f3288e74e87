"""The terms on which cards are played and coins fall, and what a card takes from another."""
