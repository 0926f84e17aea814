"""Templates as documents: read and validated, or made from a template."""
