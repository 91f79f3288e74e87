"""Text that changes what other text of its card means."""
