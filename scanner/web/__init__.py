"""The web page: a shell over the same functions as the command line."""
