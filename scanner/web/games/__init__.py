"""What phones do to a game, and how it is shown. No HTTP in here."""
