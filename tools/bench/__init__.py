"""Benchmarks. Each prints its figures beside their targets, and exits with 1 if one is missed."""
