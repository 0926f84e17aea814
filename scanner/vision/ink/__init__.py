"""What the ink alone says of each field."""
