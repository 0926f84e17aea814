"""Each field's value, and the doubts."""
