"""Game records: reading them, checking them and writing them."""
