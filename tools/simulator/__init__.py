"""Print a sheet, write on it in a real hand, and photograph it."""
