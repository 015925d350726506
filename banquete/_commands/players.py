"""`banquete players`"""


def players() -> dict[str, str]:
    """List the shipped players, each with what it does."""
    from sims.players.style import SHIPPED, summary

    return {name: summary(name) for name in SHIPPED}
