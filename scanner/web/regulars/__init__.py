"""Players across games: what each game adds to their records, and which names are one player."""
