"""Magic's card file formats."""
