"""Measure the reader on writers and light that it was not trained on."""
