"""The keys of a position, and what follows from them: characteristics, continuous effects and indexes."""
