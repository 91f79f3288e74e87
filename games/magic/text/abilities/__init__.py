"""From a card's paragraphs to its abilities."""
