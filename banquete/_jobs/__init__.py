"""Each command from start to end: check what was asked, play or resume the games, then tell the result."""
