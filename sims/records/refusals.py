"""Words for why *legal* did not offer a move. The engine has already decided; this only explains."""

from sims.engine import moves as verbs
from sims.engine import state
from sims.engine.notation import parts, pigeon_played
from sims.engine.position import Position
from sims.engine.scene import price_of_terrace
from sims.native.bitboard import STRIDE, cells_of

_PHASES = {
    state.CHOOSING: ("keep one of the two objectives dealt to it", {verbs.KEEP}),
    state.DRAWING: ("draw a card", {verbs.DRAW, verbs.DRAW_DECK}),
    state.DISCARDING: ("discard a card", {verbs.DISCARD}),
    state.ACTING: (
        "choose an action",
        {verbs.DRAW, verbs.DRAW_DECK, verbs.OPEN, verbs.BUILD, verbs.CLAIM},
    ),
    state.BUILDING: (
        "go on with its build, or end it with `done`",
        {verbs.TERRACE, verbs.COIN},
    ),
    state.PLACING_FREE: ("place its free terrace", {verbs.TERRACE}),
    state.KEEPING: ("keep or share the objective just drawn", {verbs.KEEP, verbs.SHARE}),
    state.CLAIMING_AGAIN: ("play `pigeon claim` or decline with `done`", {verbs.PIGEON_CLAIM}),
    state.BLOCKING: ("block a cell", {verbs.BLOCK}),
}
_RULES = {
    verbs.BLOCK: "only empty paving can be blocked",
    verbs.KEEP: "that objective is not the one on offer",
    verbs.SHARE: "that objective is not the one on offer",
    verbs.DRAW: "that card is not in the market",
    verbs.DRAW_DECK: "the deck and the discards are empty",
    verbs.DISCARD: "the player holds no such card",
    verbs.BUILD: "a player builds only as often in a turn as the rules allow, and needs a restaurant to build for",
    verbs.COIN: "the player holds no coin card",
    verbs.CLAIM: "an objective must be the player's own or common, and met now",
    verbs.PIGEON_CLAIM: "an objective must be the player's own or common, and met now",
}
_MOMENTS = {
    "drawn": "acts as it is drawn, with no move",
    "action": "is played before an action",
    "build": "is played during a build",
    "opening": "is written among the cards that pay for an opening",
}


def why_illegal(position: Position, move: int) -> str:
    if position.over:
        return "the game is already over"
    verb, subject, cell = parts(move)
    duty, fitting = _PHASES[position.game.phase]
    pigeon = pigeon_played(move)
    if pigeon is not None and position.game.phase in (state.ACTING, state.BUILDING):
        rule = _why_no_pigeon(position, pigeon)
    elif verb not in fitting:
        rule = f"the player must now {duty}"
    elif verb == verbs.OPEN:
        rule = _why_not_open(position, subject)
    elif verb == verbs.TERRACE:
        rule = _why_no_terrace(position, subject, (cell % STRIDE, cell // STRIDE))
    else:
        rule = _RULES[verb]
    legal = sorted(position.text(each) for each in position.legal())
    more = f" and {len(legal) - 6} more" if len(legal) > 6 else ""
    return f"illegal for seat {position.game.seat}: {rule} (legal: {'; '.join(legal[:6])}{more})"


def _why_no_pigeon(position: Position, pigeon: int) -> str:
    game, name = position.game, position.setup.names.pigeons[pigeon]
    card = position.setup.ruleset.pigeon_cards[name]
    if card.moment != state.PHASES[game.phase]:
        return f"the pigeon {name} {_MOMENTS[card.moment]}"
    if not game.seats[game.seat].playable[pigeon]:
        return f"it needs the pigeon {name}, drawn before this turn"
    if game.seats[game.seat].barred_kinds >> pigeon & 1:
        return f"the player does not meet the condition of the pigeon {name}, or has none of what it counts"
    return "the objective deck is empty" if card.claims else "the covers of another pigeon are still waiting"


def _why_not_open(position: Position, kind: int) -> str:
    if position.game.supply[kind] == 0:
        return "none of that restaurant is left in supply"
    offered = any(parts(move)[:2] == (verbs.OPEN, kind) for move in position.legal())
    if offered or not position.game.on_offer >> kind & 1:
        length = position.setup.rules.kinds[kind].length
        return f"it needs {length} free cells along one side of the ring, from its north or west end"
    return "the player's cards cannot pay for it"


def _why_no_terrace(position: Position, restaurant: int, cell: tuple[int, int]) -> str:
    rules, game = position.setup.rules, position.game
    if restaurant >= game.opened:
        return f"restaurants are numbered from 0, and {game.opened} are open"
    if game.phase == state.PLACING_FREE and game.free_terrace_for not in (restaurant, state.ANY_RESTAURANT):
        return f"the free terrace is for restaurant {game.free_terrace_for}"
    if not rules.build_for_any and game.openings[restaurant].owner != game.seat:
        return "players build only for their own restaurants"
    index = rules.kinds[game.openings[restaurant].kind].row
    row, taken = rules.rows[index], game.seats[game.seat].taken[index]
    if taken == row.length:
        return "the player's row for that restaurant is empty"
    price = price_of_terrace(position, restaurant)
    if game.phase == state.BUILDING and price > game.budget:
        return f"the tile costs {price}, and the budget is {game.budget}"
    if cell not in cells_of(rules.paving):
        return "terraces stand on paving inside the ring"
    if cell not in cells_of(game.plots[restaurant].reach):
        return "the cell must touch a terrace of that restaurant, or the restaurant itself if it has none"
    if cell in cells_of(game.blocked):
        return "the cell is blocked"
    if cell not in cells_of(game.free):
        return "the cell is taken; a cover needs a crowd pigeon, a rival's tile, and must cut off no terrace"
    return "the cell touches a terrace of another restaurant"
