"""The deck on a screen: its state, how that is stored, and its view."""
