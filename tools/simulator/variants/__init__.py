"""What players draw for a variant, beyond its plain fields."""
