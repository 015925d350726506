"""Turns logs into findings and charts."""
