"""What the games share: the parser, file formats, fixtures and the registry."""
