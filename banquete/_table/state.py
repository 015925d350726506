"""A game that is being played, as plain data for its page. Whatever a seat may not see is left out here."""

from collections.abc import Container, Sequence
from typing import Any, NamedTuple

from analysis.advice.adviser import Ranking, Review
from analysis.advice.swings import Moment
from banquete._table.chances import graph_of
from banquete._table.components import components, table_of
from banquete._table.rules_text import rules_in_words
from banquete._table.words import TableWords
from reports.one_game.advice import plan_in_words
from reports.one_game.moves import move_in_words, reasons_in_words
from reports.wording import LANGUAGES
from sims.engine import moves as verbs
from sims.engine.notation import parts
from sims.engine.position import Position, Setup
from sims.engine.scene import Cell, moves_of, named_move, pigeons_won
from sims.engine.state import CLAIMING_AGAIN, NOTHING, PHASES
from sims.players.heuristic import Heuristic
from sims.records.faults import Fault

_STORY, _OPTIONS = 60, 5


class Told(NamedTuple):
    """A move in words, by language."""

    seat: int
    round: int
    cell: Cell | None
    to_mover: dict[str, str]
    to_others: dict[str, str]  # empty if they do not learn of it


def told_move(before: Position, move: int, after: Position) -> Told:
    ruleset, verb = before.setup.ruleset, parts(move)[0]
    own, public = {}, {}
    won = list(pigeons_won(after) - pigeons_won(before)) if verb == verbs.TERRACE else []
    for lang in LANGUAGES:
        words = TableWords(lang, ruleset)
        own[lang] = public[lang] = said = move_in_words(words, before, move)
        if verb == verbs.KEEP:
            public[lang] = words("move.keep_unseen")
        for pigeon in won:
            own[lang] = words("story.wins_pigeon", move=said, name=words.name("pigeon", pigeon))
            is_shown = ruleset.pigeon_cards[pigeon].when == "drawn"
            public[lang] = own[lang] if is_shown else words("story.wins_unseen_pigeon", move=said)
    is_secret = (verb, before.game.phase) == (verbs.DONE, CLAIMING_AGAIN)
    return Told(
        before.game.seat, before.game.round, named_move(before.setup, move).cell, own, {} if is_secret else public
    )


def names_of(seated: Sequence[str], people: Container[int], words: TableWords) -> list[str]:
    return [name if seat in people else _capital(words.name("player", name)) for seat, name in enumerate(seated)]


def lobby_of(bots: Sequence[str], words: TableWords) -> dict[str, Any]:
    assert words.ruleset
    return {
        "lang": words.lang,
        "rules": words.ruleset.name,
        "counts": words.ruleset.player_counts,
        "words": {
            key.removeprefix("play."): texts[words.lang]
            for key, texts in words.messages.items()
            if key.startswith("play.")
        },
        "bots": {
            name: {
                "name": _capital(words.name("player", name)),
                "text": words(f"style.{name}") if words.has(f"style.{name}") else "",
            }
            for name in bots
        },
    }


def kit_of(setup: Setup, names: Sequence[str], words: TableWords) -> dict[str, Any]:
    switches = setup.ruleset.rules
    own = {
        "name": setup.ruleset.name,
        "names": names,
        "rules": rules_in_words(setup, words),
        "actions": switches.actions_per_turn,
    }
    own |= {"for_any": switches.build_for == "any", "lowest_first": switches.turn_order == "lowest_score_first"}
    kept = [name for name, card in setup.ruleset.pigeon_cards.items() if card.copies and card.when == "kept"]
    parts = {
        name: words.name("source", name) if words.has(f"source.{name}") else words("play.bonus")
        for name in (*setup.ruleset.score_parts, "bonus")
    }
    return components(setup, words) | own | {"kept_pigeons": kept, "sources": parts}


def state_of(position: Position, story: Sequence[Told], seat: int | None, lang: str) -> dict[str, Any]:
    """Once the game is over, every card is shown."""
    game, words = position.game, TableWords(lang, position.setup.ruleset)
    told = [(each, each.to_mover if position.over or each.seat == seat else each.to_others) for each in story]
    lines = [
        {"seat": each.seat, "round": each.round, "cell": each.cell, "words": said[lang]} for each, said in told if said
    ]
    shown = range(position.setup.players) if position.over else [] if seat is None else [seat]
    state = {"table": table_of(position, shown), "round": game.round, "story": lines[-_STORY:]}
    if position.over:
        result = position.result()
        return state | {"result": result, "ending": words.name("end_reason", result["end_reason"])}
    if game.end_reason != NOTHING or position.setup.rules.end_round:
        state["last_round"] = game.last_round
    return state | ({"turn": _turn_of(position, words)} if seat == game.seat else {})


def _turn_of(position: Position, words: TableWords) -> dict[str, Any]:
    game, offers = position.game, []
    for move, code in moves_of(position).items():
        offer = {"move": move, "verb": move.verb, "card": move.card, "restaurant": move.restaurant, "cell": move.cell}
        offers.append(offer if move.cell else offer | {"label": _label(position, code, words)})
    return {"phase": PHASES[game.phase], "actions_left": game.actions_left, "budget": game.budget, "offers": offers}


def _label(position: Position, move: int, words: TableWords) -> str:
    return _capital(move_in_words(words, position, move, "order"))


def hint_of(position: Position, move: int, heuristic: Heuristic, words: TableWords) -> dict[str, Any]:
    reasons = reasons_in_words(words, heuristic, position, move) or words("reason.judged")
    return {"move": position.text(move), "words": _label(position, move, words), "reasons": reasons}


def check_of(position: Position, faults: Sequence[Fault], words: TableWords) -> dict[str, Any]:
    """Of a position that is being set up. Its rivals' cards are only guesses, so none is shown."""
    told = []
    for fault in faults:
        cards = {key: words.name(key, value) for key, value in fault.values.items() if isinstance(value, str)}
        cell = (fault.values["x"], fault.values["y"]) if "x" in fault.values else None
        told.append({"where": fault.where, "cell": cell, "text": words(f"fault.{fault.key}", **fault.values | cards)})
    won = [seat.pigeons_drawn for seat in position.game.seats]
    return {"table": table_of(position, []), "pigeons_won": won[: position.setup.players], "faults": told}


def advice_of(ranking: Ranking, heuristic: Heuristic, words: TableWords) -> dict[str, Any]:
    position, plan = ranking.position, plan_in_words(ranking.plan, heuristic, words, "order").to_dict("records")
    cells = [None if step.move is None else named_move(position.setup, step.move).cell for step in ranking.plan]
    options = [
        {"words": _label(position, each.move, words), "chance": words("play.chance", **each.wins._asdict())}
        | {"is_level": place > 0 and not each.clearly_worse}
        for place, each in enumerate(ranking.options[:_OPTIONS])
    ]
    return {
        "plan": [step | {"words": _capital(step["words"]), "cell": cell} for step, cell in zip(plan, cells)],
        "options": options,
        "player": words.name("player", ranking.played_by),
    }


def review_of(
    review: Review, moments: list[Moment], names: Sequence[str], heuristic: Heuristic, words: TableWords
) -> dict[str, Any]:
    mistakes = [
        {
            "moves": index,
            "seat": position.game.seat,
            "round": position.game.round,
            "played": {"words": _label(position, played, words), "cell": named_move(position.setup, played).cell},
            "better": hint_of(position, better, heuristic, words) | {"cell": named_move(position.setup, better).cell},
            "loss": words("play.loss", **{key: 100 * value for key, value in loss._asdict().items()}),
            "table": table_of(position, range(len(names))),
        }
        for index, position, played, better, loss in review.mistakes
    ]
    lettered = [f"{name} ({letter})" for name, letter in zip(names, "ABCDE")]
    return {"graph": graph_of(moments, lettered, words), "mistakes": mistakes}


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
