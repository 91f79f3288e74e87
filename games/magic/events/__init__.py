"""Things event: zone changes, damage, replacements and triggers."""
