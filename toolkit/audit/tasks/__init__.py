"""An audit as tasks: their stages, the workers that run them, and the journal of their results."""
