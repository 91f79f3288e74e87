"""The expressions that Naruto card text is compiled to."""
