"""What variants add to the page. One that adds nothing of its own has no module."""
