"""Casual bots, which play every kind of legal game for tests and measurements."""
