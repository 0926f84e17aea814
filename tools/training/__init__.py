"""Train the two networks that the reader ships."""
