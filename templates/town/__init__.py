"""What a town is: its model, fields and kinds of plan, and its TOML in and out."""
