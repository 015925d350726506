"""The behaviour version: two installs that share it play the same games from the same plan.

Raise it when a change alters any game or log: a rule, a score, a shuffle, a seed, or what a weight means. Runs of an
older version still open, but are no longer extended. `tests/sims/test_golden_games.py` fails until it is raised.
"""

BEHAVIOUR = 1

# Banquete 1.0.0 named its behaviour by a hash, which its runs hold and their default folders are named after.
_FIRST_NAME = "a8c201c8cb233e53"


def engine_name() -> str:
    """The behaviour version as a manifest stores it."""
    return _FIRST_NAME if BEHAVIOUR == 1 else f"behaviour-{BEHAVIOUR}"
