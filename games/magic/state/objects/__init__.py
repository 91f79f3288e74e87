"""What one object is, was and has done, and the board that indexes them all."""
