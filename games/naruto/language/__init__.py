"""What card text can mean, as plain data."""
