"""What Naruto cards do when they resolve."""
