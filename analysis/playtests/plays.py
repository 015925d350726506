"""One game as someone wrote it down, and how that becomes a result. Sheets and exports share this."""

import re
from collections import Counter
from dataclasses import dataclass, field

from analysis.playtests.headings import SOURCES
from analysis.playtests.results import Result
from sims.errors import InputError, quoted
from sims.files.numbers import is_dash, whole, with_minus_signs
from sims.files.text import loose
from sims.rules.schema import Ruleset

TITLES = ("Dinner in Paris", "Banquete")
_TERM = r"(?:0|[1-9]\d{0,2})"  # a date such as 2026-05-03 is no sum
_SUM = re.compile(rf"[='+]?(-?{_TERM}(?:[-+]-?{_TERM})+)(?:=(-?\d{{1,6}}))?")


class Unusable(InputError):
    """A play that gives no result. A log of many titles leaves it out, and a sheet of playtests is refused."""

    def __init__(self, why: str, message: str) -> None:
        super().__init__(message)
        self.why = why


@dataclass(slots=True)
class Entrant:
    place: str  # of the score, for errors
    name: str = ""
    score: int | None = None
    sources: dict[str, int] = field(default_factory=dict)
    seat: int | None = None  # from 1
    starts: bool = False

    @property
    def has_points(self) -> bool:
        return bool(self.score) or any(self.sources.values())


@dataclass(slots=True)
class Play:
    entrants: list[Entrant]
    label: str = ""
    date: str = ""
    rounds: int | None = None
    ending: str | None = None
    seats_known: bool = False  # the entrants are then in the order of play


def is_blank(text: str) -> bool:
    if not text:
        return True
    if text[0].isdigit():
        return False
    return is_dash(text) or text.lower() in ("n/a", "na", "none", "null", "nan")


def points(text: str, place: str) -> int | None:
    """Reads a number, or a sum such as `52+18-6`. A blank gives None."""
    if text.isdecimal() and len(text) < 7:
        return int(text)
    if is_blank(text):
        return None

    compact = re.sub(r" *([-+=]) *", r"\1", with_minus_signs(text[:200]))
    written_sum = _SUM.fullmatch(compact)
    if written_sum:
        total = sum(map(int, re.findall(r"[-+]?\d+", written_sum[1].replace("--", "+"))))
        if written_sum[2] and int(written_sum[2]) != total:
            raise Unusable("bad_scores", f"{place}: {quoted(text)} adds up to {total}")
        return total
    try:
        return whole(text)
    except InputError as error:
        raise Unusable("bad_scores", f"{place}: {error}") from None


def wanted_titles(title: str | None) -> set[str]:
    if title is None:
        return {loose(name) for name in TITLES}
    return {loose(title)}


def no_such_title(title: str | None, found: Counter[str]) -> InputError:
    listed = ", ".join(f"{quoted(name)} ({count})" for name, count in found.most_common(40))
    more = f" and {len(found) - 40:,} more" if len(found) > 40 else ""
    return InputError(f"no play is of {quoted(title or TITLES[0])}. Name the game with --title. It has {listed}{more}")


def put_in_order(play: Play) -> bool:
    """Sorts the entrants by seat, if every seat is certain. Returns False if the seats given cannot be used."""
    entrants = play.entrants
    count = len(play.entrants)
    starters = [entrant for entrant in entrants if entrant.starts]
    given = [entrant.seat for entrant in entrants if entrant.seat is not None]
    if len(starters) <= 1 and sorted(given) == list(range(1, count + 1)):
        entrants.sort(key=lambda entrant: entrant.seat or 0)
    elif given or len(starters) != 1 or count > 2:
        return not given and not starters

    first = entrants.index(starters[0]) if starters else 0  # seats go round the table from whoever starts
    play.entrants = entrants[first:] + entrants[:first]
    play.seats_known = True
    return True


def check_scored(play: Play, ruleset: Ruleset) -> None:
    place = play.entrants[0].place
    count = len(play.entrants)
    if count == 1:
        raise Unusable("player_count", f"{place}: this game has only one score")
    if count not in ruleset.player_counts:
        allowed = ", ".join(map(str, ruleset.player_counts))
        raise Unusable("player_count", f"{place}: this game has {count} players, and the rules are for {allowed}")


def result_of(play: Play, ruleset: Ruleset) -> Result:
    """Turns a play into a result, which has a source of points only if every player has it."""
    entrants = play.entrants
    sources = [name for name in SOURCES if all(name in entrant.sources for entrant in entrants)]
    if sources and set(ruleset.score_parts) <= set(sources):
        bonuses = () if "bonus" in sources else ruleset.table(len(entrants)).bonus_points
        for seat, entrant in enumerate(entrants):
            possible = set(bonuses[seat : seat + 1] if play.seats_known else bonuses) or {0}
            added = sum(entrant.sources[name] for name in sources)
            entrant.score = _agreed_score(entrant, added, possible)

    totals = []
    for entrant in entrants:
        if entrant.score is None:
            cause = "the score is empty"
            if entrant.sources:
                cause = "a source of this game's points is empty, and there is no score"
            raise Unusable("bad_scores", f"{entrant.place}: {cause}")
        totals.append(entrant.score)

    parts = {name: tuple(entrant.sources[name] for entrant in entrants) for name in sources}
    return Result(
        totals=tuple(totals), parts=parts, seats_known=play.seats_known, rounds=play.rounds, ending=play.ending
    )


def _agreed_score(entrant: Entrant, added: int, starting_points: set[int]) -> int | None:
    """Returns the score, checked against the sum of its sources, or worked out from it where that is certain."""
    if entrant.score is None:
        return added + min(starting_points) if len(starting_points) == 1 else None
    if entrant.score - added not in {0, *starting_points}:
        cause = f"the score is {entrant.score}, but its points by source add up to {added}"
        raise Unusable("bad_scores", f"{entrant.place}: {cause}")
    return entrant.score
