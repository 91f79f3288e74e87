"""The Naruto CCG's card file formats."""
