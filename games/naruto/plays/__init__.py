"""What may be declared."""
