"""The moves of one game: ranking them, planning a turn, and finding the turning points."""
