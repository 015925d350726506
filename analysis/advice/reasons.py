"""What a move does for its player: the difference between the seat's standing before the move and after it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from analysis.advice.progress import progress
from analysis.advice.standing import (
    REACH,
    Race,
    Reach,
    Standing,
    next_cells,
    obstacle_to_building,
    reach_of,
    standing_of,
)
from sims.engine.position import Position, add_cards
from sims.engine.rulebook import UNSEEN
from sims.engine.scene import Move, moves_of, named_move, open_restaurants
from sims.engine.state import BUILDING
from sims.rules.vocabulary import COIN

_WITHIN_REACH = 2  # cards
_MOST_NAMED = 2  # restaurants in one reason
_AMOUNTS = ("points", "income")
_DISTANCES = ("near_pigeon", "near_majority")


class Reason(NamedTuple):
    kind: str
    values: dict[str, Any]


class Contrast(NamedTuple):
    """One figure at the end of the turn that was played, and at the end of a better one."""

    kind: str
    subject: str | None  # the objective, majority or restaurant
    played: int
    better: int

    @property
    def favours_the_better(self) -> bool:
        return self.better < self.played if self.kind == "lacking" else self.better > self.played


def reasons_for(position: Position, code: int) -> list[Reason]:
    """Lists what a move does, with the weightiest first. Each holds whatever card the move turns up."""
    position = position.redealt(0)
    move = named_move(position.setup, code)
    before = standing_of(position, position.game.seat)
    if move.verb == "draw" and move.card is None:
        return [_of_a_blind_draw(position, before)]
    if move.verb in ("keep", "share") and move.card:
        reached = progress(position, position.game.seat, move.card)
        points = position.setup.ruleset.objectives[move.card].points
        return [Reason(move.verb, {"objective": move.card, "points": points} | reached._asdict())]

    outcomes = [list(_changes(position, move, before, after)) for after in _outcomes(position, code)]
    return list(_certain(outcomes))


def reasons_to_prefer(position: Position, better: int, played: int) -> list[Reason]:
    """Lists what one move does that another does not, or does less."""
    others = reasons_for(position, played)
    reasons = []
    for reason in reasons_for(position, better):
        rival = next((other for other in others if _is_about_the_same(other, reason)), None)
        if rival is None:
            reasons.append(reason)
        elif reason.kind.startswith(_AMOUNTS) and reason.values["count"] > rival.values["count"]:
            own = reason.values["count"]
            other = rival.values["count"]
            is_exact = reason.kind == rival.kind and reason.kind in _AMOUNTS
            more = Reason(f"more_{reason.kind}", {"count": own - other, "own": own, "other": other})
            reasons.append(more if is_exact else reason)
        elif reason.kind == "room" and reason.values["count"] > rival.values["count"]:
            reasons.append(Reason("more_room", reason.values | {"other": rival.values["count"]}))
        elif reason.kind in _DISTANCES and reason.values["count"] < rival.values["count"]:
            reasons.append(reason)
    return reasons


def contrasts(played: Standing, better: Standing) -> list[Contrast]:
    """Lists the figures in which two ends of a turn differ, with those that favour the better one first."""
    figures = [Contrast(kind, None, getattr(played, kind), getattr(better, kind)) for kind in _AMOUNTS]
    figures.append(Contrast("restaurants", None, played.restaurants, better.restaurants))
    for name, reached in better.objectives.items():
        if name in played.objectives and 2 * max(reached.done, played.objectives[name].done) > reached.needed:
            figures.append(Contrast("objective", name, played.objectives[name].done, reached.done))
    for name, race in better.majorities.items():
        figures.append(Contrast("majority", name, played.majorities[name].own, race.own))
    figures.append(Contrast("pigeons", None, played.pigeons, better.pigeons))

    hands = [
        Contrast("lacking", name, played.lacking[name], count)
        for name, count in better.lacking.items()
        if played.lacking.get(name, count) != count and min(played.lacking[name], count) <= _WITHIN_REACH
    ]
    figures += sorted(hands, key=lambda hand: min(hand.played, hand.better))[:_MOST_NAMED]
    figures.append(Contrast("cards", None, played.cards, better.cards))
    different = [figure for figure in figures if figure.played != figure.better]
    return sorted(different, key=lambda figure: not figure.favours_the_better)


def _is_about_the_same(one: Reason, other: Reason) -> bool:
    if one.kind.startswith(_AMOUNTS):
        return one.kind.removesuffix("_at_least") == other.kind.removesuffix("_at_least")
    if one.kind in ("room", *_DISTANCES):
        return one.kind == other.kind and one.values.get("majority") == other.values.get("majority")
    return one == other


def _after(position: Position, code: int) -> Position:
    after = position.copy()
    after.step(code)
    # A stolen card could have been any, so it is made one that pays for nothing.
    thief = after.game.seats[position.game.seat]
    stolen = thief.stolen.data - position.game.seats[position.game.seat].stolen.data
    for card in stolen.nonzero()[0].tolist():
        copies = min(int(stolen[card]), thief.hand.count[card])
        add_cards(after.setup.rules, thief.hand, card, -copies)
        add_cards(after.setup.rules, thief.hand, UNSEEN, copies)
    return after


def _outcomes(position: Position, code: int) -> list[Position]:
    """Gives the position after a move. If it wins a pigeon, there is one for each card that this may be."""
    after = _after(position, code)
    if after.game.pigeons.size == position.game.pigeons.size:
        return [after]
    outcomes = []
    for pigeon, name in enumerate(position.setup.names.pigeons):
        if name in position.setup.ruleset.pigeon_cards and position.setup.ruleset.pigeon_cards[name].copies:
            stacked = position.copy()
            stacked.game.pigeons.cards.data[:] = pigeon
            outcomes.append(_after(stacked, code))
    return outcomes


def _certain(outcomes: list[list[Reason]]) -> Iterator[Reason]:
    """Yields the reasons that hold in every outcome. An amount that varies is given as its least."""
    for reason in outcomes[0]:
        if all(reason in outcome for outcome in outcomes):
            yield reason
        elif reason.kind in _AMOUNTS:
            counts = [other.values["count"] for outcome in outcomes for other in outcome if other.kind == reason.kind]
            if len(counts) == len(outcomes):
                yield Reason(f"{reason.kind}_at_least", {"count": min(counts)})


def _changes(position: Position, move: Move, old: Standing, after: Position) -> Iterator[Reason]:
    new = standing_of(after, position.game.seat)
    if new.has_set_off_the_end and not old.has_set_off_the_end:
        yield Reason("ends", {})
    for kind in _AMOUNTS:
        if getattr(new, kind) > getattr(old, kind):
            yield Reason(kind, {"count": getattr(new, kind) - getattr(old, kind)})
    if new.pigeons > old.pigeons:
        yield Reason("pigeon", {})
    if move.verb in ("draw", "discard"):
        yield from _of_the_hand(position, move, old, new)
    for name, reached in new.objectives.items():
        has_advanced = reached.done > old.objectives.get(name, reached).done
        if has_advanced and 2 * reached.done > reached.needed:
            yield Reason("meets" if reached.is_met else "advances", {"objective": name} | reached._asdict())
    if new.rivals_terraces < old.rivals_terraces:
        yield Reason("covers", {})
    for name, race in new.majorities.items():
        if race.own > old.majorities[name].own:
            yield Reason(_change_of_place(old.majorities[name], race), {"majority": name} | race._asdict())
    if move.verb == "block":
        yield from _of_a_block(position, move)
    if move.verb in ("open", "terrace") and not after.over:
        yield from _of_the_site(position, move, after)
    yield from _of_the_turn(position, move, after)


def _change_of_place(old: Race, new: Race) -> str:
    if new.own < new.rival:
        return "trails"
    if new.own == new.rival:
        return "ties"
    return "extends" if old.own > old.rival else "leads"


def _of_the_site(position: Position, move: Move, after: Position) -> Iterator[Reason]:
    """Yields what an opening puts within reach of its terraces, or what a terrace brings nearer."""
    seat = position.game.seat
    if move.restaurant is None:
        new = reach_of(after, seat, position.game.opened)
        old = Reach(0, None, {})
    else:
        new = reach_of(after, seat, move.restaurant)
        old = reach_of(position, seat, move.restaurant)
    if new.pigeon and new.pigeon < (old.pigeon or REACH + 1):
        yield Reason("near_pigeon", {"count": new.pigeon})
    for name, distance in new.majorities.items():
        if distance < old.majorities.get(name, REACH + 1):
            yield Reason("near_majority", {"majority": name, "count": distance})
    if move.restaurant is None and new.cells:
        yield Reason("room", {"count": new.cells, "reach": REACH})


def _of_a_block(position: Position, move: Move) -> Iterator[Reason]:
    """Yields the rivals' restaurants whose next terrace could have gone on the cell."""
    game = position.game
    hemmed_in = [
        restaurant.kind
        for number, restaurant in enumerate(open_restaurants(position))
        if restaurant.owner != game.seat and move.cell in next_cells(position, restaurant.owner, number)
    ]
    if hemmed_in:
        yield Reason("blocks", {"restaurants": hemmed_in[:_MOST_NAMED]})


def _of_the_hand(position: Position, move: Move, old: Standing, new: Standing) -> Iterator[Reason]:
    """Yields the restaurants that a card brings nearest, or the one that a discard leaves within reach."""
    ruleset = position.setup.ruleset
    cards = ruleset.restaurants
    holder = position.game.seats[position.game.seat]
    dearest_first = sorted(new.lacking, key=lambda name: -cards[name].points)
    names = [name for name in dearest_first if len(cards[name].cost) <= holder.hand_limit + holder.waived]
    if move.verb == "discard":
        begun = [name for name in names if new.lacking[name] < len(cards[name].cost)]
        kept = [name for name in begun if new.lacking[name] == old.lacking[name] <= _WITHIN_REACH]
        if kept:
            yield Reason("keeps_cards", {"restaurants": [min(kept, key=new.lacking.__getitem__)]})
        return

    nearer = [name for name in names if new.lacking[name] < old.lacking[name]]
    fewest = min((new.lacking[name] for name in nearer), default=0)
    nearest = [name for name in nearer if new.lacking[name] == fewest]
    with_a_pigeon = [name for name in nearer if name in new.payable and name not in old.payable]
    if fewest and with_a_pigeon:
        yield Reason("completes_with_pigeon", {"restaurants": with_a_pigeon[:_MOST_NAMED]})
    elif nearest:
        yield Reason("nearer" if fewest else "completes", {"restaurants": nearest[:_MOST_NAMED], "count": fewest})
    if move.card == COIN:
        yield Reason("coin", {})


def _of_a_blind_draw(position: Position, before: Standing) -> Reason:
    for move, code in moves_of(position).items():
        if move.verb == "draw" and move.card:
            after = standing_of(_after(position, code), position.game.seat)
            is_paid_by_cards = any(before.lacking[name] and not count for name, count in after.lacking.items())
            if is_paid_by_cards or set(after.payable) - set(before.payable):
                return Reason("blind", {})
    return Reason("blind_for_want", {})


def _of_the_turn(position: Position, move: Move, after: Position) -> Iterator[Reason]:
    """Yields what a move leaves for the rest of the turn, or saves for a later one."""
    game = position.game
    has_more_money = after.game.phase == BUILDING and after.game.budget > game.budget
    if has_more_money and move.verb != "terrace" and not obstacle_to_building(after):
        yield Reason("budget", {"count": after.game.budget})
    if move.verb == "done":
        unused = {legal.verb for legal in moves_of(position)}
        if "coin" in unused:
            yield Reason("keeps_coin", {})
        if any(verb.startswith("pigeon") for verb in unused):
            yield Reason("keeps_pigeon", {})
    if move.verb.startswith("pigeon"):
        yield Reason("free_action", {})
