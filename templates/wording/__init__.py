"""What is printed for a town, in its language."""
