"""A tournament on paper: its seating, sheets, chart, deals and standings."""
