"""What a sheet and a deck are: rules, geometry, sheet codes and dealing."""
