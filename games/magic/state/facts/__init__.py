"""Facts that static abilities and triggers ask for, beyond those of `objects.queries`."""
