"""The graph of a game's chances of winning, as data for the web pages."""

from collections.abc import Sequence
from typing import Any

from analysis.advice.swings import Moment, turning_points
from banquete._table.words import TableWords


def graph_of(moments: list[Moment], names: Sequence[str], words: TableWords) -> dict[str, Any] | None:
    """Returns each seat's chance of winning at each moment, and the turning points; None for under two moments."""
    if len(moments) < 2:
        return None
    turns = []
    for index, seat, _ in turning_points(moments):
        before = moments[index]
        after = moments[index + 1]
        shares = {"before": round(before.chances[seat], 2), "after": round(after.chances[seat], 2)}
        text = words("story.turning_point", round=before.round, mover=names[before.seat], gainer=names[seat], **shares)
        turns.append({"moment": index + 1, "seat": seat, "text": text})
    return {
        "title": words("story.chances"),
        "note": words("story.chances_note"),
        "moments": [
            {"moves": moment.moves, "round": moment.round, "chances": [round(chance, 3) for chance in moment.chances]}
            for moment in moments
        ],
        "turning_points": turns,
    }
