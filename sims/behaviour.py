"""The behaviour version: two installs that share it play the same games from the same plan.

Raise it when a change alters any game or log: a rule, a score, a shuffle, a seed, or what a weight means. Runs of an
older version still open, but are no longer extended. `tests/sims/test_golden_games.py` fails until it is raised.
"""

BEHAVIOUR = 3

# The first version went by a hash. The folders of tunings and trainings are still named with it, since what one has
# learned so far holds under any later version.
FIRST_ENGINE = "a8c201c8cb233e53"


def engine_name() -> str:
    """The behaviour version as a manifest stores it."""
    return f"behaviour-{BEHAVIOUR}"
