"""Combat: the rules on attacks and blocks as the solver takes them, and the turn-based actions of its steps."""
