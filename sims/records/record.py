"""The record format: one game, or the start of one, as JSON."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ConfigDict

from sims.errors import InputError, quoted, unknown, within
from sims.files.models import Model, Name, check_format
from sims.files.text import fold_keys, read_json
from sims.files.values import user_path
from sims.rules.loading import load_ruleset
from sims.rules.naming import meant
from sims.rules.playable import check_player_count
from sims.rules.schema import PlayerCount, Ruleset

DECKS = ("resource_draws", "objective_draws", "pigeon_draws")


class Script(Model):
    model_config = ConfigDict(extra="ignore")

    rules: Any
    players: PlayerCount
    majority_card: Name
    resource_draws: tuple[Name, ...]
    objective_draws: tuple[Name, ...]
    pigeon_draws: tuple[Name, ...] = ()
    moves: tuple[str, ...]


class Record(NamedTuple):
    script: Script
    ruleset: Ruleset
    place: str


RecordSource = str | Path | Mapping[str, Any]


def read_source(source: RecordSource) -> tuple[dict[str, Any], str, Path]:
    """The keys of a record or a position, its name in errors, and the folder that its paths start from."""
    if isinstance(source, Mapping):
        place, folder, data = "record", Path(), dict(source)
    elif not isinstance(source, str | os.PathLike):
        raise InputError(f"a record is a JSON file or a dict, such as game.record, not {quoted(source)}")
    else:
        place, folder, data = str(source), user_path(source).parent, read_json(user_path(source))
    if not isinstance(data, dict):
        raise InputError(f"{place}: a record is a JSON object, with keys such as rules, players and moves")
    data = fold_keys(data, place)
    check_format(data, place)
    return data, place, folder


def is_position(source: RecordSource) -> bool:
    data = read_source(source)[0]
    return "moves" not in data and "to_move" in data


def load_record(source: RecordSource) -> Record:
    data, place, folder = read_source(source)
    if is_position(data):
        raise InputError(f"{place} is a position, which has no moves. `advise` and `Game.from_position` take it")
    others = [key for key in data if key not in Script.model_fields]
    for key, field in Script.model_fields.items():
        if key not in data and field.is_required():
            slips = [str(error) for other in others if f"mean {key!r}" in str(error := unknown("key", other, [key]))]
            raise InputError(f"{place}: {key} is missing" + (f": {slips[0]}" if slips else ""))
    script = Script.checked(data, place)
    with within(place):
        ruleset = load_ruleset(script.rules, folder=folder, was_played=True)
        check_player_count(ruleset, script.players)
        if not (card := meant("majority_card", script.majority_card, ruleset.majority_cards)):
            raise unknown("majority card", script.majority_card, ruleset.majority_cards)
    return Record(script.model_copy(update={"majority_card": card}), ruleset, place)
