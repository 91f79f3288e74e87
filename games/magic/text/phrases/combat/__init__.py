"""What text says about combat: its rules, and its events."""
