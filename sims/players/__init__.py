"""Players: styles, the compiled heuristic, search, and those that users write in Python."""
