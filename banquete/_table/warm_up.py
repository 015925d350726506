"""Compiles all that the table will need, a part at a time, so that the page can say how far it has come."""

from collections.abc import Callable

from analysis.advice import progress, standing
from sims.engine import position
from sims.native.compiler import compile_entries
from sims.players import expert, heuristic
from sims.records.positions import reading, square

# By the keys of their messages.
PARTS: dict[str, Callable[[], None]] = {
    "rules": lambda: compile_entries(position, progress, standing),
    "positions": lambda: compile_entries(square, reading),
    "styles": lambda: compile_entries(heuristic),
    "expert": lambda: compile_entries(expert),
}
