"""One game as someone wrote it down, and how that becomes a result. Sheets and exports share this."""

import re
from collections import Counter
from dataclasses import dataclass, field

from analysis.playtests.headings import SOURCES
from analysis.playtests.results import Result, possible_range
from sims.errors import InputError, quoted
from sims.files.left_out import LeftOut
from sims.files.numbers import is_dash, is_number, whole, with_minus_signs
from sims.files.text import loose
from sims.rules.schema import Ruleset

TITLES = ("Dinner in Paris", "Banquete")
_TERM = r"(?:0|[1-9]\d{0,2})"  # a date such as 2026-05-03 is no sum
_SUM = re.compile(rf"[='+]?(-?{_TERM}(?:[-+]-?{_TERM})+)\+?(?:=(-?\d{{1,6}}))?")
_TWO_SCORES = re.compile(r"\d+(-([3-9]\d|\d{3}))+")  # as in 88-55. Nobody loses so many points at once
_ORDINALS = ("first|primer[oa]?", "second|segund[oa]", "third|tercer[oa]?", "fourth|cuart[oa]", "fifth|quint[oa]")
_BLANKS = ("x", "n/a", "na", "none", "null", "nan", "away", "absent", "ausente", "dnp", "did not play", "no jugó")
_LIKELY_MINUTES = range(10, 600)  # any other number is of hours, or of a timer that was left running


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
    heading: str = ""  # of the score's column, which may be the player's name

    @property
    def has_points(self) -> bool:
        return bool(self.score) or any(self.sources.values())

    def read_position(self, text: str, counts_from_0: bool = False) -> None:
        """Takes a seat, or the words that a log has for whoever started. Unless seats count from 0, that is none."""
        seat = seat_number(text)
        if re.fullmatch("(start|starting|first)(player)?|(jugador)?inicial", loose(text)):
            self.starts = True
        elif seat is not None:
            self.seat = seat + counts_from_0 or None


@dataclass(slots=True)
class Play:
    entrants: list[Entrant]
    label: str = ""
    date: str = ""
    rounds: int | None = None
    ending: str | None = None
    minutes: int | None = None
    seats_known: bool = False  # the entrants are then in the order of play


def is_blank(text: str) -> bool:
    return not text or is_dash(text) or text.lower() in _BLANKS


def is_score(text: str) -> bool:
    return is_number(text.rstrip("*")) or bool(_written_sum(text))


def points(text: str, place: str) -> int | None:
    """Reads a number, or a sum such as `52+18-6`. A blank gives None."""
    if is_blank(text):
        return None
    text = text.rstrip("*")  # as people mark a winner
    written = _written_sum(text)
    try:
        total = sum(map(int, re.findall(r"[-+]?\d+", written[1].replace("--", "+")))) if written else whole(text)
    except InputError as error:
        raise Unusable("bad_scores", f"{place}: {error}") from None
    if written and written[2] and int(written[2]) != total:
        raise Unusable("bad_scores", f"{place}: {quoted(text)} adds up to {total}")
    return total


def _written_sum(text: str) -> re.Match[str] | None:
    packed = re.sub(r" *([-+=]) *", r"\1", with_minus_signs(text[:200]))
    return None if _TWO_SCORES.fullmatch(packed) else _SUM.fullmatch(packed)


def seat_number(text: str) -> int | None:
    """Reads a seat written as `2`, `2nd`, `second` or `Seat 2`. Any other text gives -1, which no seat has."""
    for seat, words in enumerate(_ORDINALS, 1):
        if re.fullmatch(words, text.lower()):
            return seat
    match = re.fullmatch(r"\D*(\d)(?:[.,]0+)?\D*", text)
    return int(match[1]) if match else -1 if text else None


def minutes_in(text: str) -> int | None:
    """Reads a duration written as `75`, `75 min`, `1:15` or `1h 15m`."""
    match = re.fullmatch(r"(?:(\d) *(?::|h\D*))?(\d{0,3})(?:[.,]0|:\d\d| *m\D*)?", text.lower())
    minutes = 60 * int(match[1] or 0) + int(match[2] or 0) if match else 0
    return minutes if minutes in _LIKELY_MINUTES else None


class Log:
    """The games that have been read from a file, and what was left out of it."""

    def __init__(self, ruleset: Ruleset, title: str | None) -> None:
        self.games: list[tuple[Play, Result]] = []
        self.left_out = LeftOut()
        self._ruleset = ruleset
        self._wanted = TITLES if title is None else (title,)
        self.titles = set(map(loose, self._wanted))
        self._seen = Counter[str]()
        self._ranges = {count: possible_range(ruleset, count, "top_score") for count in ruleset.player_counts}

    def wants(self, title: str) -> bool:
        self._seen[title] += 1
        return loose(title) in self.titles

    def check_title_was_found(self) -> None:
        del self._seen[""]
        if self._seen and not self.titles & set(map(loose, self._seen)):
            found = ", ".join(f"{quoted(name)} ({count})" for name, count in self._seen.most_common(40))
            more = f" and {len(self._seen) - 40:,} more" if len(self._seen) > 40 else ""
            raise InputError(f"no play is of {self._wanted[0]!r}. Name the game with --title. It has {found}{more}")

    def add(self, play: Play, what: str, number: int, is_strict: bool = False) -> None:
        """Adds a play, or raises `Unusable`. If `is_strict`, so does a seat that cannot be right."""
        place = play.entrants[0].place
        count = len(play.entrants)
        if count not in self._ranges:
            cause = f"has {count} players, and the rules are for {', '.join(map(str, self._ranges))}"
            raise Unusable("player_count", f"{place}: this game {cause if count > 1 else 'has only one score'}")
        seats = [entrant.seat for entrant in play.entrants if entrant.seat is not None]
        if is_strict and len(set(seats) & set(range(1, count + 1))) < len(seats):
            raise Unusable("seats", f"{what} {number}: this game's seats should be 1 to {count}, each once, or empty")
        has_good_seats = _put_in_order(play)
        result = _result_of(play, self._ruleset)
        least, most = self._ranges[count]
        if not least <= max(result.totals) <= most:
            cause = f"no game under these rules ends {', '.join(map(str, result.totals))}"
            raise Unusable("impossible", f"{place}: {cause}, since its winner has {least:g} to {most:g} points")
        if not has_good_seats:
            self.left_out.add("seats", what, number, map(str, seats))
        sources = [pair for entrant in play.entrants for pair in entrant.sources.items()]
        lost = [f"{name} {value}" for name, value in sources if name not in result.parts]
        if lost:
            self.left_out.add("some_sources", what, number, lost)
        self.games.append((play, result))


def _put_in_order(play: Play) -> bool:
    """Sorts the entrants by seat, if every seat is certain. Returns False if the seats given cannot be used."""
    entrants = play.entrants
    starters = [entrant for entrant in entrants if entrant.starts]
    given = [entrant.seat for entrant in entrants if entrant.seat is not None]
    if len(starters) == 1 and starters[0].seat is None:
        given.append(1)
    if len(starters) <= 1 and sorted(given) == list(range(1, len(entrants) + 1)):
        entrants.sort(key=lambda entrant: entrant.seat or 1)
    elif given != [1] or len(starters) != 1 or len(entrants) > 2:
        return not given and not starters
    first = entrants.index(starters[0]) if starters else 0  # seats go round the table from whoever starts
    play.entrants = entrants[first:] + entrants[:first]
    play.seats_known = True
    return True


def _result_of(play: Play, ruleset: Ruleset) -> Result:
    """A result has a source of points only if every player has it. If it has all, they give or check the score."""
    entrants = play.entrants
    sources = [name for name in SOURCES if all(name in entrant.sources for entrant in entrants)]
    bonuses = () if "bonus" in sources else ruleset.table(len(entrants)).bonus_points
    totals = []
    for seat, entrant in enumerate(entrants):
        score = entrant.score
        if set(ruleset.score_parts) <= set(sources):
            head_starts = set(bonuses[seat : seat + 1] if play.seats_known else bonuses) or {0}
            added = sum(entrant.sources[name] for name in sources)
            if score is None and len(head_starts) == 1:
                score = added + min(head_starts)
            if score is not None and score - added not in {0, *head_starts}:
                cause = f"the score is {score}, but its points by source add up to {added}"
                raise Unusable("bad_scores", f"{entrant.place}: {cause}")
        if score is None:
            raise Unusable("bad_scores", f"{entrant.place}: the score is empty")
        totals.append(score)
    parts = {name: tuple(entrant.sources[name] for entrant in entrants) for name in sources}
    shared = {key: getattr(play, key) for key in ("seats_known", "rounds", "ending", "minutes")}
    return Result(totals=tuple(totals), parts=parts, **shared)
