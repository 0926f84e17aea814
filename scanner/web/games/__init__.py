"""Saved games and tournaments as immutable states, and the pure commands that change them."""
