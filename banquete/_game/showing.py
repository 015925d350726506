"""How a position prints and draws. Seats go by their numbers, as they do in moves."""

from reports.charts.chart import Chart
from reports.one_game.positions import as_chart, as_text, key_to_text
from reports.wording import Words
from sims.engine.position import Position
from sims.engine.state import PHASES


def status(position: Position) -> str:
    game = position.game
    if position.over:
        result = position.result()
        winners = " and ".join(f"seat {seat}" for seat, score in enumerate(result["seats"]) if score["rank"] == 1)
        return f"Over in round {game.round} ({result['end_reason']}), won by {winners}"
    return f"Round {game.round}, seat {game.seat} to move ({PHASES[game.phase]})"


def chart_of(position: Position, without_secrets: bool) -> Chart:
    words = Words("en", position.setup.ruleset)
    game = position.game
    key = "story.over" if position.over else "story.to_move"
    title = words(key, round=game.round, seat=words.name("seat", game.seat))
    return as_chart(title, position, words, without_secrets=without_secrets)


def board_as_text(position: Position) -> str:
    return f"{as_text(position)}\n{key_to_text(position, Words())}"
