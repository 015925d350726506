"""Any logged game as a record. It is played again from its stored moves, so no player is needed."""

from typing import Any

from sims.engine import moves as verbs
from sims.engine.notation import parts, write_move
from sims.engine.position import Edition, Position
from sims.engine.state import TAPE
from sims.errors import InputError, whole_number
from sims.records.record import DECKS
from sims.rules.loading import SHIPPED, load_ruleset
from sims.rules.schema import PIGEONS
from sims.runs.playing import deal_for
from sims.runs.run import Run


def record_of(run: Run, game: int) -> dict[str, Any]:
    game = whole_number("game", game, 0, len(run) - 1)
    only = range(game, game + 1)
    row, seats = run.table("games", only).iloc[0], run.table("seats", only)
    edition, players = Edition.of(run.ruleset, int(row.players)), list(seats.player)
    deal = deal_for(run.seed, run._twist, edition, int(row.deal))
    position, names = Position.dealt(edition, deal), edition.names
    decks = (position.game.resources, position.game.objectives, position.game.pigeons)
    draws: list[list[str]] = [[], [], []]

    def read_tapes() -> None:
        for deck, cards, known in zip(decks, draws, (names.resources, names.objectives, PIGEONS)):
            cards += [known[deck.tape[index % TAPE]] for index in range(len(cards), deck.taken)]

    moves = []
    for move in run.table("moves", only).moves[0].tolist():
        read_tapes()
        if move not in position.legal():
            raise _cannot_replay(run, game)
        position.step(move)
        moves.append(write_move(names, move, _payment(position) if parts(move)[0] == verbs.OPEN else ()))
    read_tapes()
    if not position.over or [seat["total"] for seat in position.result()["seats"]] != list(seats.total):
        raise _cannot_replay(run, game)
    shipped = run.ruleset.name in SHIPPED and load_ruleset(run.ruleset.name) == run.ruleset
    return {
        "format": 1,
        "rules": run.ruleset.name if shipped else run.ruleset.as_data(),
        "players": edition.players,
        "seated": players,
        "majority_card": row.majority_card,
        **dict(zip(DECKS, draws)),
        "moves": moves,
    }


def _payment(position: Position) -> list[str]:
    game, resources = position.game, position.edition.names.resources
    cards = [name for name, copies in zip(resources, game.payment.count) for _ in range(copies)]
    return cards + ["pigeon"] * game.paid_with_pigeon


def _cannot_replay(run: Run, game: int) -> InputError:
    return InputError(
        f"{run.path}: game {game} cannot be replayed: its stored moves no longer give its logged scores, because "
        f"the rules engine has changed since Banquete {run.manifest.get('version')}. Its tables and report still open"
    )
