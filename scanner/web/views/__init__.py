"""What the page is told, as typed JSON. Here phrases are put into a page's words."""
