"""The learned player: what it sees of a position and a move, its networks, and the games that teach it."""
