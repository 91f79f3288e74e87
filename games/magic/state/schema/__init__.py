"""What a position stores: its keys, and the shape of its file."""
