"""Where the sheets are in a picture, and which they are."""
