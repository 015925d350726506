"""Who finishes ahead of whom. The engine compiles this, and the analysis applies it to whole columns."""

from sims.rules.limits import MAX_ROW_LENGTH, MAX_ROWS

_MORE_THAN_ALL_TILES = MAX_ROWS * MAX_ROW_LENGTH + 1


def standing(points: int, tiles: int) -> int:
    """The higher finishes ahead: most points, then most tiles taken."""
    return points * _MORE_THAN_ALL_TILES + tiles
