"""A variant as a game to print and play. Python gives the words and the figures, and Typst lays them out."""
