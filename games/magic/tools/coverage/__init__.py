"""The proof that a clause is read: it runs, and each of its words has a part in the reading."""
