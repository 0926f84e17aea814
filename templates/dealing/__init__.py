"""The cards of one game: dealt from a seed, and stored as JSON."""
