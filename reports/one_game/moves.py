"""A move, and its reasons, in words."""

from reports.wording import Words
from sims.engine import moves as verbs
from sims.engine.events import Event
from sims.engine.notation import ON_OBJECTIVES, WORDS, parts
from sims.engine.position import Position
from sims.native.bitboard import STRIDE, cells_of
from sims.players.heuristic import Heuristic


def move_in_words(words: Words, position: Position, move: int, mood: str = "move") -> str:
    """Tells a move as something that is done or, with the `mood` "order", as something to do."""
    verb, subject, cell = parts(move)
    x = cell % STRIDE
    y = cell // STRIDE
    names = position.setup.names
    game = position.game
    key = WORDS[verb].replace(" ", "_")
    name = ""
    if verb in (verbs.KEEP, verbs.SHARE, verbs.CLAIM, verbs.PIGEON_CLAIM):
        name = words.name("objective", names.objectives[subject])
    elif verb in (verbs.DRAW, verbs.DISCARD):
        name = words.name("resource", names.resources[subject])
    elif verb == verbs.PIGEON:
        name = words.name("pigeon", names.pigeons[subject])
    elif verb == verbs.OPEN:
        name = words.name("restaurant", names.restaurants[subject])
    elif verb == verbs.TERRACE:
        name = words.name("restaurant", names.restaurants[game.openings[subject].kind])

    if verb == verbs.TERRACE and (x, y) not in cells_of(game.free):
        key = "cover"
    elif verb == verbs.DONE and not game.building:
        key = "decline"
    seat = game.seats[game.seat]
    income = seat.income - game.income_used + seat.saved_money
    return words(f"{mood}.{key}", name=name, x=x, y=y, income=income)


def event_in_words(words: Words, event: Event, mover: int, is_hidden: bool = False) -> str:
    """Tells what else a move brought about, to follow the mover's name. A pigeon that `is_hidden` is not named."""
    kind = {"power": "restaurant", "stolen": "resource"}.get(event.kind, event.kind)
    key = "hidden_pigeon" if is_hidden else event.kind
    told = words(f"event.{key}", name=words.name(kind, event.card), seat=words.name("seat", event.seat))
    if event.seat == mover or event.kind == "power":
        return told
    return words("event.of_another", seat=words.name("seat", event.seat), event=told)


def reasons_in_words(words: Words, heuristic: Heuristic | None, position: Position, move: int) -> str:
    """Words the heuristic's reasons for a move. The text is empty if there is no heuristic or it has no reasons."""
    verb = parts(move)[0]
    if heuristic and verb == verbs.DISCARD and heuristic.prefers(position, move):
        return words("reason.discard")
    # An added pigeon is valued by its effects, and not by the weights that reasons are read from.
    has_reasons = verb not in (verbs.DONE, verbs.DISCARD, verbs.PIGEON, verbs.BLOCK)
    reasons = heuristic.reasons(position, move) if heuristic and has_reasons else []
    if verb in ON_OBJECTIVES:  # other concerns only lower the moves that it is compared with
        reasons = [reason for reason in reasons if reason[0] in ("objective", "ending")]
    return words.listed(words(f"reason.{name}") for name, _ in reasons) if reasons else ""
