"""Makes the folder that a static host serves."""
