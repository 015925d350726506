"""Rulesets: their schema, their files and the two that ship. Nothing here loads Numba."""
