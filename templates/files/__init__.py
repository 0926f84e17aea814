"""From bytes to checked values. Nothing here knows the game."""
