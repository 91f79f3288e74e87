"""What resolves."""
