"""Runs: planning games, playing them on workers, and the logs on disk."""
