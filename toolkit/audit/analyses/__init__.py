"""What is asked about each card. Each module adds figures or one kind of finding."""
