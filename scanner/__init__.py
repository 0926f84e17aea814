"""Read, check and score filled-in sheets."""
