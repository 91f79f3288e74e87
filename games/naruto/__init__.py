"""The Naruto CCG."""
