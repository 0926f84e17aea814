"""One module for each of the variants that `templates.town.variant` lists."""
