"""The proof that a clause is read: it runs."""
