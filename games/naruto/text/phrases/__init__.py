"""The rules of the grammar. Importing a module adds its rules."""
