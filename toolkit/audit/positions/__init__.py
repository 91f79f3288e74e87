"""Generated positions, and plays made in them."""
