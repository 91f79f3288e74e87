"""Things that happen: game actions, what replaces them, what they trigger, and state-based actions."""
