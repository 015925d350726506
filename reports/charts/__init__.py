"""Charts. Each is a `Chart`: call it for a matplotlib figure, or give it an `ax` to draw on."""
