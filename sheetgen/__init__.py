"""Print score sheets, cards and deals as PDF."""
