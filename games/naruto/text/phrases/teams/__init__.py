"""Teams and their battles."""
