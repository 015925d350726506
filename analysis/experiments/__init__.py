"""Experiments: they plan runs, and judge them."""
