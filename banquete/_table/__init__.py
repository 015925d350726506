"""The table in the browser: a small server over `Game`, the state that it sends, and the pages in `web/`."""
