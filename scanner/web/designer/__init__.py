"""Towns that are made on the page. No HTTP in here."""
