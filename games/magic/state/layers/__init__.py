"""From stored pieces to a board: characteristics, and the layers of continuous effects (613)."""
