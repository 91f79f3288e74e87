"""From offers to blocks of plays, by constraint solving."""
