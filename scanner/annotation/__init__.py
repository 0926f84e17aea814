"""A picture of each sheet with its readings, doubts and findings drawn on it."""
