"""What a board says about a play that is being declared."""
