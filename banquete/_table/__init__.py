"""The table in the browser: a small server over `Game`, for this machine alone."""
