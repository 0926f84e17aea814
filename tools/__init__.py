"""Tools for developers: simulate, train, evaluate and benchmark. Not installed."""
