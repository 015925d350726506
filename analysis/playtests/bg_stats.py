"""The JSON that the app BG Stats exports: every play of every title that its owner has logged."""

from collections import Counter
from typing import Any

from pydantic import ConfigDict, model_validator

from analysis.playtests.plays import (
    Entrant,
    Play,
    Unusable,
    check_scored,
    no_such_title,
    points,
    put_in_order,
    result_of,
    wanted_titles,
)
from analysis.playtests.results import Result
from sims.files.left_out import LeftOut
from sims.files.models import Model
from sims.files.text import loose
from sims.rules.schema import Ruleset


class _Exported(Model):
    """Keys are the app's own, in lower case. The app leaves any of them out, or writes null."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _tidied(cls, data: Any) -> Any:
        return (
            {key.lower(): value for key, value in data.items() if value is not None} if isinstance(data, dict) else data
        )


class _Named(_Exported):
    id: str
    name: str = ""


class _PlayerScore(_Exported):
    playerrefid: str = ""
    score: str = ""
    seatorder: int = 0
    startplayer: bool = False


class _Expansion(_Exported):
    gamerefid: str = ""


class _Play(_Exported):
    gamerefid: str = ""
    playdate: str = ""
    ignored: bool = False
    incomplete: bool = False
    usesteams: bool = False
    rounds: int = 0
    expansionplays: tuple[_Expansion, ...] = ()
    playerscores: tuple[Any, ...] = ()  # only this game's are checked


class _Export(_Exported):
    games: list[_Named]
    players: tuple[_Named, ...] = ()
    plays: list[Any]


def is_export(data: Any) -> bool:
    return isinstance(data, dict) and {"games", "plays"} <= {key.lower() for key in data}


def read_export(data: Any, ruleset: Ruleset, title: str | None, left_out: LeftOut) -> list[tuple[Play, Result]]:
    """A play with an expansion has a title of its own, as in `Dinner in Paris + Chefs`."""
    export = _Export.checked(data, "")
    wanted = wanted_titles(title)
    titles, names = ({each.id: each.name for each in some} for some in (export.games, export.players))
    found = Counter[str]()
    unused = dict.fromkeys(export.model_extra or ())
    games = []
    for number, entry in enumerate(export.plays, 1):
        logged = _Play.checked(entry, f"play {number}")
        ids = [logged.gamerefid, *(each.gamerefid for each in logged.expansionplays)]
        own = " + ".join(titles.get(each, f"game {each}") for each in ids)
        found[own] += 1
        if loose(own) not in wanted:
            left_out.add("other_title", "play", number, [own])
            continue
        scores = [_PlayerScore.checked(each, f"play {number}: playerScores") for each in logged.playerscores]
        unused |= dict.fromkeys(key for each in (logged, *scores) for key in each.model_extra or ())
        try:
            play = _play(logged, scores, names, number, ruleset)
        except Unusable as error:
            left_out.add(error.why, "play", number, [logged.playdate, *(each.score for each in scores)])
            continue
        if not put_in_order(play):
            left_out.add("seats", "play", number, [logged.playdate])
        games.append((play, result_of(play, ruleset)))
    if found and not wanted & set(map(loose, found)):
        raise no_such_title(title, found)
    for key in unused:
        left_out.add("unused", "key", key[:40])
    return games


def _play(logged: _Play, scores: list[_PlayerScore], names: dict[str, str], number: int, ruleset: Ruleset) -> Play:
    place = f"play {number}"
    if logged.ignored or logged.incomplete or logged.usesteams:
        raise Unusable("ignored" if logged.ignored or logged.incomplete else "teams", place)
    entrants = [
        Entrant(
            place,
            names.get(each.playerrefid, ""),
            points(each.score.strip(), place),
            {},
            each.seatorder or None,
            each.startplayer,
        )
        for each in scores
    ]
    if not any(each.has_points for each in entrants):
        raise Unusable("unscored", place)
    play = Play(entrants, str(number), logged.playdate, logged.rounds if logged.rounds > 0 else None)
    check_scored(play, ruleset)
    if not all(each.has_points for each in entrants):
        raise Unusable("bad_scores", place)
    return play
