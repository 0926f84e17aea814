"""What a tournament is: its players, rounds and tables, its file, and the roster that it starts from."""
