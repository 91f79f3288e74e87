"""The turn: its steps, priority, resolution and combat."""
