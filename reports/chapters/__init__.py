"""A module for each chapter: `write` tells it, and `MEASURES` lists what it reads from the main run."""
