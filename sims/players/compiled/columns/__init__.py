"""The kernels behind a vectorised player's table of moves. None of them reads a card that the mover cannot see.

Each takes the games that wait as `places` in a batch. The moves of the nth lie from `starts[n]` to `starts[n + 1]`.
"""
