"""Why a move is good, told by what it does on the table. Each reason is read from the position, so it is true."""

from collections.abc import Iterator

from analysis.advice.progress import cards_lacking, lacking, on_offer, progress
from reports.wording import Words
from sims.engine.position import Position
from sims.engine.scene import Move, market_of, moves_of, named_move, objectives_in
from sims.engine.state import NOTHING
from sims.native.bitboard import cells_of
from sims.rules.limits import MAX_PLAYERS
from sims.rules.vocabulary import COIN

_MOST_REASONS = 3
_WITHIN_REACH = 2  # cards


def why(words: Words, position: Position, move: int, instead_of: int | None = None) -> str:
    """Gives the reasons for a move, worded to follow "it".

    What the move `instead_of` does as well is left out, since it is no reason to prefer this one.
    """
    reasons = _consequences(words, position, move)
    if instead_of is not None:
        other = position.copy()
        other.step(instead_of)
        shared = []
        for key, most in _gained(position, other).items():  # a smaller gain is no reason either
            shared += [words(f"why.{key}", count=count) for count in range(most)]
        shared += _consequences(words, position, instead_of)
        reasons = [reason for reason in reasons if reason not in shared] or [words("why.later")]
    return words.listed(reasons[:_MOST_REASONS])


def _consequences(words: Words, position: Position, code: int) -> list[str]:
    """Lists what a move does, with the most particular first."""
    move = named_move(position.setup, code)
    after = position.copy()
    after.step(code)
    if move.verb in ("draw", "discard"):
        return [_of_a_card(words, position, after, move)]
    if move.verb in ("keep", "share") and move.card:
        done, needed = progress(position, position.game.seat, move.card)
        points = position.setup.ruleset.objectives[move.card].points
        return [words(f"why.{move.verb}", done=done, needed=needed, points=points)]
    reasons = [*_ending(words, position, after), *_of_a_piece(words, position, after, move)]
    reasons += [words(f"why.{key}", count=count) for key, count in _gained(position, after).items() if count > 0]
    seat = position.game.seats[position.game.seat]
    if move.verb == "build" or after.game.budget > position.game.budget:
        reasons.append(words("why.budget", count=after.game.budget))
    if move.verb == "done" and position.game.building:
        if any(legal.verb == "coin" for legal in moves_of(position)):
            reasons.append(words("why.keeps_coin"))
        elif seat.playable_kinds:
            reasons.append(words("why.keeps_pigeon"))
        else:
            reasons.append(words("why.ends_build"))
    if move.verb.startswith("pigeon") and not reasons:
        reasons.append(words("why.free_action"))
    return reasons or [words("why.later")]


def _of_a_card(words: Words, position: Position, after: Position, move: Move) -> str:
    """Gives the reason for taking or discarding a card, mostly by the restaurants that the hand comes near to."""
    seat = position.game.seat
    cards = position.setup.ruleset.restaurants
    before = {name: cards_lacking(position, seat, name) for name in on_offer(position)}
    if move.card is None:
        wanted: set[str] = set()
        for name in before:
            if before[name] == 1:
                wanted.update(lacking(position, seat, name))
        helps = any(wanted.intersection(card.split("/")) for card in market_of(position))
        return words("why.blind" if helps else "why.blind_for_want")
    now = {name: cards_lacking(after, seat, name) for name in before}
    if move.verb == "discard":
        kept = [name for name in before if now[name] == before[name] <= _WITHIN_REACH]
        best = min(kept, key=lambda name: (now[name], -cards[name].points), default=None)
        if not best:
            return words("why.hand_limit")
        return words("why.keeps_cards", name=words.name("restaurant", best))
    if move.card == COIN:
        return words("why.coin")
    nearer = [name for name in before if now[name] < before[name]]
    if not nearer:
        return words("why.denies")
    fewest = min(now[name] for name in nearer)
    nearest = [name for name in nearer if now[name] == fewest]
    dearest = sorted(nearest, key=lambda name: -cards[name].points)[:2]
    names = words.listed(words.name("restaurant", name) for name in dearest)
    return words("why.nearer" if fewest else "why.completes", names=names, count=fewest)


def _ending(words: Words, position: Position, after: Position) -> Iterator[str]:
    triggers_end = position.game.end_reason == NOTHING and after.game.end_reason != NOTHING
    if triggers_end and not position.game.building:
        yield words("why.ends")


def _of_a_piece(words: Words, position: Position, after: Position, move: Move) -> Iterator[str]:
    """Yields what a piece on a cell does: the objectives and majorities that it helps, a pigeon won, a cell covered."""
    if not move.cell:
        return
    game = position.game
    setup = position.setup
    seat = position.game.seat
    for name in objectives_in(position, game.seats[seat].personal | game.common):
        was = progress(position, seat, name)
        now = progress(after, seat, name)
        if now.done > was.done and 2 * now.done > now.needed:
            key = "why.meets" if now.is_met else "why.advances"
            yield words(key, name=words.name("objective", name), **now._asdict())
    if move.verb == "terrace" and after.game.seats[seat].pigeons_drawn > game.seats[seat].pigeons_drawn:
        yield words("why.pigeon")
    if move.verb == "terrace" and move.cell not in cells_of(game.free):
        yield words("why.covers")
    majorities = setup.ruleset.majority_cards[setup.names.majority_cards[game.majority_card]]
    for name, old, new in zip(majorities, position.majority_counts(MAX_PLAYERS), after.majority_counts(MAX_PLAYERS)):
        if new[seat] > old[seat]:
            lead = new[seat] - max(count for other, count in enumerate(new) if other != seat)
            key = {1: "leads", 0: "ties"}.get(lead, "counts")
            yield words(f"why.{key}", name=words.name("majority", name))


def _gained(position: Position, after: Position) -> dict[str, int]:
    seat = position.game.seat
    old = position.game.seats[seat]
    new = after.game.seats[seat]
    if new.pigeons_drawn > old.pigeons_drawn:
        return {}  # the card that is won may add to either, and it is still hidden
    return {"income": new.income - old.income, "points": after.banked_points()[seat] - position.banked_points()[seat]}
