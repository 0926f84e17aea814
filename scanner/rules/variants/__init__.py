"""How each variant is recorded, scored, explained and checked."""
