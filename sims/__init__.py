"""Plays games: rules, engine, players, runs and records."""

__version__ = "1.3.0"
