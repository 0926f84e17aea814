"""Learns the retail pad from its blank, and makes lookalikes to test against."""
