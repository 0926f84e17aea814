"""Where everything is printed on a sheet."""
