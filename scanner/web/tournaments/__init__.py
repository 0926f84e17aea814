"""A tournament on the page. It is stored as a game whose sheets sit at many tables. No HTTP in here."""
