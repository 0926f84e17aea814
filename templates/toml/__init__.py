"""Templates as documents: read and validated, or written as commented TOML."""
