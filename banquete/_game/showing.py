"""How a game and a view print and draw. Cards go by their keys and seats by their numbers, as they do in moves."""

from typing import TYPE_CHECKING

from reports.charts.chart import Chart
from reports.one_game.positions import as_chart, as_text, key_to_text
from reports.wording import Words
from sims.engine.position import Position
from sims.engine.state import PHASES

if TYPE_CHECKING:
    from banquete._game.view import View


def status(position: Position) -> str:
    game = position.game
    if position.over:
        result = position.result()
        winners = " and ".join(f"seat {seat}" for seat, score in enumerate(result["seats"]) if score["rank"] == 1)
        return f"Over in round {game.round} ({result['end_reason']}), won by {winners}"
    return f"Round {game.round}, seat {game.seat} to move ({PHASES[game.phase]})"


def chart_of(position: Position, without_secrets: bool) -> Chart:
    words, game = Words("en", position.setup.ruleset), position.game
    key = "story.over" if position.over else "story.to_move"
    title = words(key, round=game.round, seat=words.name("seat", game.seat))
    return as_chart(title, position, words, without_secrets=without_secrets)


def table_as_text(view: "View", position: Position, heading: str) -> str:
    """What everyone can see."""
    lines = [heading, as_text(position), key_to_text(position, Words()), ""]
    lines += [_line("market", view.market), _line("common objectives", view.common_objectives)]
    lines.append(_line("majorities", list(view.rules.majority_cards[view.majority_card])))
    for number, seat in enumerate(view.seats):
        counts = f"{seat.points} points on the table, income {seat.income}, {len(seat.tiles)} terraces"
        lines.append(f"seat {number} ({chr(ord('A') + number)}): {counts}, {seat.cards_in_hand} cards")
    return "\n".join(lines)


def view_as_text(view: "View", position: Position) -> str:
    # A view's hidden cards are guesses, so its position cannot say who won.
    table = table_as_text(view, position, f"Over in round {view.round}" if position.over else status(position))
    own = {"hand": view.hand, "pigeons": view.pigeons, "objectives": view.objectives}
    own |= {"offered": view.offered} if view.offered else {}
    return "\n".join([table, "", f"Seen only by seat {view.seat}", *(_line(*each) for each in own.items())])


def _line(name: str, cards: list[str]) -> str:
    return f"{name}: {', '.join(cards) or 'none'}"
