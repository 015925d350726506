"""A position that is being set up: what follows from its pieces, and what cannot be."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from analysis.advice.progress import progress
from banquete._game.game import Game
from banquete._table import advice
from banquete._table.components import table_of
from banquete._table.lobby import Lobby
from banquete._table.refusals import Refusal
from banquete._table.state import kit_of
from banquete._table.store import stands_alone
from banquete._table.words import TableWords
from sims.engine.position import Position
from sims.files.models import Model, Whole
from sims.files.text import fold_keys
from sims.records.faults import Fault
from sims.records.positions.format import Layout, with_keys
from sims.records.positions.reading import laid_out
from sims.records.writing import written_rules
from sims.rules.loading import load_ruleset
from sims.rules.schema import Ruleset

_Change = Annotated[Whole, Field(ge=-1000, le=1000)]
_MISCOUNTS = ("resource", "pigeon", "objective", "hand", "too_many")  # the faults that adding a card can cause


class _Correction(Model):
    """What a seat has beyond what its pieces give. As a difference, it goes on following the pieces."""

    income: _Change = 0
    pigeons_won: _Change = 0


class _Request(Model):
    position: dict[str, Any]
    corrections: tuple[_Correction, ...] | None = None  # a file has none, and gives whole figures instead


def checked_position(lobby: Lobby, lang: str, body: dict[str, Any], wants: str) -> dict[str, Any]:
    """Lays out a position and lists its faults. `wants` is "check" for that alone, or "kit" or "plan" for more."""
    asked = _Request.checked(body, "the request")
    data = fold_keys(asked.position, "the position")
    ruleset = _rules_of(data.get("rules"), lobby)
    if "moves" in data:
        data = _last_position(data | {"rules": written_rules(ruleset)})
    layout = with_keys(Layout.checked(data | {"rules": written_rules(ruleset)}, "the position"), ruleset)
    layout, corrections = _corrected(layout, ruleset, asked.corrections)
    position, faults = laid_out(layout, ruleset, 1, to_advise=True)
    faults += _false_claims(position, layout)

    words = TableWords(lang, ruleset)
    answer = {
        "table": table_of(position, []),  # its rivals' cards are only guesses, so none is shown
        "pigeons_won": [seat.pigeons_drawn for seat in position.game.seats][: layout.players],
        "corrections": [correction.model_dump() for correction in corrections],
        "faults": [_told(fault, words) for fault in faults],
        "file": {"format": 1} | layout.model_dump(mode="json", exclude_defaults=True),
    }
    if wants == "kit":
        names = [words.name("seat", seat) for seat in range(layout.players)]
        answer["kit"] = kit_of(position.setup, lobby.label(ruleset, words), names, words)
    if wants == "plan" and not faults:
        answer |= advice.plan(position, lang)
    return answer


def _last_position(record: dict[str, Any]) -> dict[str, Any]:
    """Gives the position at which a record stops. Until the game is over, only the mover's cards are named."""
    game = Game.from_record(record)
    return game.position if game.over else game.view().position


def _rules_of(written: Any, lobby: Lobby) -> Ruleset:
    """Gives the ruleset that a position names or holds. A request never makes the server read a file."""
    if stands_alone(written):
        return load_ruleset(written, was_played=True)
    if isinstance(written, str) and written in lobby.rulesets:
        return lobby.rulesets[written]
    raise Refusal("rules_elsewhere")


def _corrected(
    layout: Layout, ruleset: Ruleset, corrections: tuple[_Correction, ...] | None
) -> tuple[Layout, tuple[_Correction, ...]]:
    """Applies the corrections to a layout, and gives both. If they are missing, they follow from its figures."""
    plain = [seat.model_copy(update={"income": None, "pigeons_won": None}) for seat in layout.seats]
    position, _ = laid_out(layout.model_copy(update={"seats": tuple(plain)}), ruleset, 1, to_advise=False)
    given = [{"income": seat.income, "pigeons_won": seat.pigeons_drawn} for seat in position.game.seats]
    if corrections is None or len(corrections) != len(plain):
        implied = []
        for seat, usual in zip(layout.seats, given):
            changes = {key: getattr(seat, key) - usual[key] for key in usual if getattr(seat, key) is not None}
            implied.append(_Correction.model_construct(**changes))
        corrections = tuple(implied)
    seats = [
        seat.model_copy(update={key: max(usual[key] + change, 0) for key, change in correction if change})
        for seat, usual, correction in zip(plain, given, corrections)
    ]
    return layout.model_copy(update={"seats": tuple(seats)}), corrections


def _false_claims(position: Position, layout: Layout) -> Iterator[Fault]:
    """Yields a fault for each claimed objective that its seat cannot have met.

    A seat may have met a card with a tile that was covered since, or with coins that it has spent.
    """
    for number, seat in enumerate(layout.seats):
        if any(seat.covered.values()):
            continue
        for name in seat.claimed:
            card = position.setup.ruleset.objectives.get(name)
            if not card or any(need.count in ("money", "cards") for need in card.needs or ()):
                continue
            reached = progress(position, number, name)
            if not reached.is_met:
                yield Fault("not_met", f"seats[{number}].claimed", {"objective": name} | reached._asdict())


def _told(fault: Fault, words: TableWords) -> dict[str, Any]:
    cards = {key: words.name(key, value) for key, value in fault.values.items() if isinstance(value, str)}
    cell = (fault.values["x"], fault.values["y"]) if "x" in fault.values else None
    text = words(f"fault.{fault.key}", **fault.values | cards)
    seat = re.match(r"seats\[(\d)", fault.where)
    if seat:
        text = f"{'ABCDE'[int(seat[1])]}: {text}"
    return {"where": fault.where, "cell": cell, "text": text, "is_miscount": fault.key in _MISCOUNTS}
