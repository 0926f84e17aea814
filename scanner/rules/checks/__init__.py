"""One function for each rule id, from a sheet or a table to its findings."""
