"""Text that waits for an event."""
