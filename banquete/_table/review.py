"""The review of a finished game: its chances, its mistakes with a better turn for each, and second tries."""

import itertools
from typing import Any

from analysis.advice.adviser import Chance, Mistake, Review
from analysis.advice.reasons import contrasts
from analysis.advice.standing import standing_of
from analysis.advice.swings import moments_of
from analysis.advice.turn_plan import played_out
from banquete._table.advice import adviser_for
from banquete._table.chances import graph_of
from banquete._table.components import table_of
from banquete._table.refusals import Refusal
from banquete._table.session import Session
from banquete._table.state import prospects_of
from banquete._table.story import turns_of
from banquete._table.turn import offer_of
from banquete._table.words import TableWords
from reports.one_game.consequences import contrast_title, why
from reports.one_game.moves import move_in_words
from reports.wording import capital
from sims.engine.position import Position
from sims.engine.scene import moves_of
from sims.players.expert import shipped_expert
from sims.records.reading import Reader
from sims.records.record import load_record

_MOST_CONTRASTS = 5


def review(session: Session, lang: str) -> dict[str, Any]:
    """Returns the page's review: the graph of chances, every turn, and people's mistakes in order of play."""
    _check_is_over(session)
    reader = Reader(load_record(session.game.record))
    if session.mistakes is None:  # it is kept, since a search that ran out of time would find others the next time
        reviewed = adviser_for(session.position).advise(reader, session.seating.people)
        assert isinstance(reviewed, Review)
        session.mistakes = reviewed.mistakes
    words = TableWords(lang, reader.setup.ruleset)
    names = [f"{name} ({letter})" for name, letter in zip(session.seating.names(words), "ABCDE")]
    return {
        "last": len(session.story),
        "graph": graph_of(moments_of(reader), names, words),
        "story": _turns(session, words),
        "mistakes": [lesson(session, mistake, words) for mistake in session.mistakes],
    }


def lesson(session: Session, mistake: Mistake, words: TableWords) -> dict[str, Any]:
    """Returns a mistake as data for the page. Its turn is played out twice, with the cards that the game dealt.

    One line is what happened. The other starts with the better move, and the expert finishes it.
    """
    position = session.story[mistake.number].before
    seat = position.game.seat
    expert = shipped_expert(position.setup)
    happened = (told.code for told in session.story[mistake.number :])
    lines = {
        "played": played_out(position, lambda _: next(happened)),
        "better": played_out(position, lambda now: mistake.better if now is position else expert.choice(now)),
    }
    ends = {kind: standing_of(positions[-1], seat) for kind, (_, positions) in lines.items()}
    loss = mistake.points_lost if mistake.by_points else mistake.loss
    return {
        "moves": mistake.number,
        "seat": seat,
        "round": position.game.round,
        "grade": mistake.grade,
        "loss": words("review.loss", amount=_amount(loss, mistake.by_points, words)),
        "reasons": why(words, position, mistake.better, mistake.played),
        "lines": {kind: _line(position, *line, words) for kind, line in lines.items()},
        "contrasts": [
            contrast._asdict() | {"title": contrast_title(words, contrast), "is_gain": contrast.favours_the_better}
            for contrast in contrasts(ends["played"], ends["better"])[:_MOST_CONTRASTS]
        ],
    }


def moment(session: Session, moves: int, lang: str) -> dict[str, Any]:
    """Gives a finished game's table after so many moves, with the move that led to it."""
    _check_is_over(session)
    moves = min(moves, len(session.story))
    position = session.story[moves].before if moves < len(session.story) else session.position
    seat = position.game.seat
    words = TableWords(lang, position.setup.ruleset)
    shown = _frame(position, seat if seat in session.seating.people else session.seating.people[0])
    if moves:
        last = session.story[moves - 1]
        said = capital(move_in_words(words, last.before, last.code, "order"))
        shown["last"] = {"seat": last.seat, "cell": last.move.cell, "label": said}
    return shown | {"moves": moves, "can_retry": session.can_be_retried(moves)}


def verdict(session: Session, lang: str) -> dict[str, Any]:
    """Says how the first move of a second try compares with the move of the game. It names no card."""
    origin = session.seating.retry_of
    if not origin or len(session.story) <= origin.moves:
        raise Refusal("no_retry")
    tried = session.story[origin.moves]
    played = moves_of(tried.before).get(origin.played)  # type: ignore[call-overload]
    if played is None or len(tried.before.legal()) < 2:
        raise Refusal("no_retry")
    found = adviser_for(tried.before).verdict(tried.before, played, tried.code)
    words = TableWords(lang)
    gain = found.gain
    size = Chance(-gain.estimate, -gain.high, -gain.low, gain.rollouts) if found.outcome == "worse" else gain
    sentences = [
        words(f"review.try_{found.outcome}", amount=_amount(size, found.by_points, words)),
        words("review.can_be_bettered" if found.can_be_bettered else "review.is_best"),
    ]
    return {"outcome": found.outcome, "text": " ".join(sentences), "stamp": session.seating.stamp}


def _turns(session: Session, words: TableWords) -> list[dict[str, Any]]:
    """Tells every turn, with the number of moves that had been played at its start and by its end."""
    turns = []
    moves = 0
    for _, group in itertools.groupby(session.story, lambda told: (told.round, told.seat)):
        turn = list(group)
        span = {"first": moves, "moves": moves + len(turn)}
        turns += [told | span for told in turns_of(turn, range(session.game.players), words)]
        moves += len(turn)
    return turns


def _check_is_over(session: Session) -> None:
    if not session.game.over:
        raise Refusal("not_over")


def _amount(size: Chance, by_points: bool, words: TableWords) -> str:
    if by_points:
        return words("review.in_points", **size._asdict())
    return words("review.in_chances", **{name: 100 * share for name, share in size._asdict().items()})


def _line(start: Position, moves: list[int], positions: list[Position], words: TableWords) -> list[dict[str, Any]]:
    """Gives each move of a turn, with the table after it."""
    return [
        offer_of(before, code, words) | {"mover": before.game.seat} | _frame(after, start.game.seat)
        for before, code, after in zip([start, *positions], moves, positions)
    ]


def _frame(position: Position, seat: int) -> dict[str, Any]:
    """Gives the table with every card face up, and with the scores and the counts that a seat saw in play."""
    table = table_of(position, range(position.setup.players), None if position.over else seat)
    return prospects_of(position, seat) | {"round": position.game.round, "seat": seat, "table": table}
