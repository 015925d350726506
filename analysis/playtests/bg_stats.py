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
        if not isinstance(data, dict):
            return data
        return {key.lower(): value for key, value in data.items() if value is not None}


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
    """Reads this title's plays. One with an expansion has a title of its own: `Dinner in Paris + Chefs`."""
    export = _Export.checked(data, "")
    wanted = wanted_titles(title)
    titles = {game.id: game.name for game in export.games}
    names = {player.id: player.name for player in export.players}
    plays_by_title = Counter[str]()
    unused = dict.fromkeys(export.model_extra or ())
    games = []
    for number, entry in enumerate(export.plays, 1):
        logged = _Play.checked(entry, f"play {number}")
        ids = [logged.gamerefid, *(expansion.gamerefid for expansion in logged.expansionplays)]
        play_title = " + ".join(titles.get(game_id, f"game {game_id}") for game_id in ids)
        plays_by_title[play_title] += 1
        if loose(play_title) not in wanted:
            left_out.add("other_title", "play", number, [play_title])
            continue
        scores = [_PlayerScore.checked(player, f"play {number}: playerScores") for player in logged.playerscores]
        unused |= dict.fromkeys(key for model in (logged, *scores) for key in model.model_extra or ())
        try:
            play = _play(logged, scores, names, number, ruleset)
        except Unusable as error:
            left_out.add(error.why, "play", number, [logged.playdate, *(player.score for player in scores)])
            continue
        if not put_in_order(play):
            left_out.add("seats", "play", number, [logged.playdate])
        games.append((play, result_of(play, ruleset)))
    if plays_by_title and not wanted & set(map(loose, plays_by_title)):
        raise no_such_title(title, plays_by_title)
    for key in unused:
        left_out.add("unused", "key", key[:40])
    return games


def _play(logged: _Play, scores: list[_PlayerScore], names: dict[str, str], number: int, ruleset: Ruleset) -> Play:
    """Converts one logged play. Raises `Unusable` if it is ignored, incomplete, in teams or not fully scored."""
    place = f"play {number}"
    if logged.ignored or logged.incomplete or logged.usesteams:
        raise Unusable("ignored" if logged.ignored or logged.incomplete else "teams", place)
    entrants = [
        Entrant(
            place,
            names.get(player.playerrefid, ""),
            points(player.score.strip(), place),
            {},
            player.seatorder or None,
            player.startplayer,
        )
        for player in scores
    ]
    if not any(entrant.has_points for entrant in entrants):
        raise Unusable("unscored", place)
    play = Play(entrants, str(number), logged.playdate, logged.rounds if logged.rounds > 0 else None)
    check_scored(play, ruleset)
    if not all(entrant.has_points for entrant in entrants):
        raise Unusable("bad_scores", place)
    return play
