"""The abilities that read or change state, as nodes that evaluate themselves."""
