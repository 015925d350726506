"""People's games, read from a sheet or from records, and set beside those of the bots."""
