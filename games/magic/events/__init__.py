"""Things happening: zone changes, damage, replacements and triggers."""
