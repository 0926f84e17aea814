"""A playtest: many games of one town by bots, what they show, and what a designer should be warned of."""
