"""From a template's document (parsed TOML or JSON) to a validated Template."""
