"""The deck on a screen: its state, how that is stored, the moves that change it, and its view."""
