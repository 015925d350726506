"""Experiments: each declares the runs that it needs, and works out its figures from them."""
