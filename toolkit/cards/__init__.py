"""Loading, installing and reporting on cards and decks."""
