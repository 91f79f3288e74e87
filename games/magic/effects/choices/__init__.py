"""Effects that make a choice for later text, or that players follow one after another."""
