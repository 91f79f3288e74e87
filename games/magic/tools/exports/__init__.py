"""Edge cases in the formats of other Magic engines."""
