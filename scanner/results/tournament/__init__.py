"""A tournament's results: each sheet finds its seat, each table is judged, and the rounds add up."""
