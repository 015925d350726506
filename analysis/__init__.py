"""Turns logs into numbers and verdicts. No sentence is built here, and nothing is drawn."""
