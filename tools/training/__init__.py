"""Train the three nethreerks that the reader ships."""
