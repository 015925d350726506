"""The JSON that the app BG Stats exports: every play of every title that its owner has logged."""

from typing import Any

from pydantic import ConfigDict, model_validator

from analysis.playtests.plays import Entrant, Log, Play, Unusable, minutes_in, points
from sims.files.models import Model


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
    startposition: str = ""  # as BoardGameGeek had it


class _Expansion(_Exported):
    gamerefid: str = ""


class _Play(_Exported):
    gamerefid: str = ""
    playdate: str = ""
    ignored: bool = False
    incomplete: bool = False
    usesteams: bool = False
    rounds: int = 0
    durationmin: str = ""
    expansionplays: tuple[_Expansion, ...] = ()
    playerscores: tuple[Any, ...] = ()  # only this game's are checked


class _Export(_Exported):
    games: list[_Named]
    players: tuple[_Named, ...] = ()
    plays: list[Any]


def is_export(data: Any) -> bool:
    return isinstance(data, dict) and {"games", "plays"} <= {key.lower() for key in data}


def read_export(data: Any, log: Log) -> None:
    """Reads this title's plays. One with an expansion has a title of its own: `Dinner in Paris + Chefs`."""
    export = _Export.checked(data, "")
    titles = {game.id: game.name for game in export.games}
    names = {player.id: player.name for player in export.players}
    unused = dict.fromkeys(export.model_extra or ())
    for number, entry in enumerate(export.plays, 1):
        logged = _Play.checked(entry, f"play {number}")
        ids = [logged.gamerefid, *(expansion.gamerefid for expansion in logged.expansionplays)]
        title = " + ".join(titles.get(game_id, f"game {game_id}") for game_id in ids)
        if not log.wants(title):
            log.left_out.add("other_title", "play", number, [title])
            continue
        scores = [_PlayerScore.checked(player, f"play {number}: playerScores") for player in logged.playerscores]
        unused |= dict.fromkeys(key for model in (logged, *scores) for key in model.model_extra or ())
        try:
            log.add(_play(logged, scores, names, number), "play", number)
        except Unusable as error:
            log.left_out.add(error.why, "play", number, [logged.playdate, *(player.score for player in scores)])
    log.check_title_was_found()
    for key in unused:
        log.left_out.add("unused", "key", key[:40])


def _play(logged: _Play, scores: list[_PlayerScore], names: dict[str, str], number: int) -> Play:
    """Converts one logged play. Raises `Unusable` if it is ignored, incomplete, in teams or not fully scored."""
    if logged.ignored or logged.incomplete or logged.usesteams:
        raise Unusable("ignored" if logged.ignored or logged.incomplete else "teams", "")
    entrants = []
    for player in scores:
        entrant = Entrant("", names.get(player.playerrefid, ""), points(player.score.strip(), ""))
        entrant.starts = player.startplayer
        entrant.read_position(str(player.seatorder or player.startposition))
        entrants.append(entrant)
    if not entrants or not all(entrant.has_points for entrant in entrants):
        raise Unusable("bad_scores" if any(entrant.has_points for entrant in entrants) else "unscored", "")
    rounds = logged.rounds if logged.rounds > 0 else None
    return Play(entrants, str(number), logged.playdate, rounds, minutes=minutes_in(logged.durationmin))
