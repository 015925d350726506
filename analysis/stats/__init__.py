"""Estimators, intervals and ratings. They know nothing of the game."""
