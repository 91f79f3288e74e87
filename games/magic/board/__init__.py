"""What Magic's objects are now: printed characteristics, continuous effects and zone changes."""
