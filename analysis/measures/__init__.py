"""What is measured in a run's logs, with a module for each part of the game."""
