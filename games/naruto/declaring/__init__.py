"""The eleven steps of making a play."""
