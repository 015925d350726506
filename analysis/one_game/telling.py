"""A position as a scene, and a move as words."""

from analysis.charts.board import Scene, ground
from analysis.wording import Words
from sims.engine import moves as verbs
from sims.engine.native.bitboard import STRIDE, cells_of
from sims.engine.notation import WORDS, parts
from sims.engine.position import Position
from sims.players.mind import Mind
from sims.players.view import open_restaurants


def scene_of(position: Position, without_secrets: bool = False) -> Scene:
    """Without secrets, the scores are the points that lie on the table: restaurants, terraces and claims."""
    edition, seats = position.edition, position.result()["seats"]
    held = [position.game.seats[seat] for seat in range(edition.players)]
    scores = [seat["total"] for seat in seats]
    if without_secrets:
        points = edition.rules.objectives.data["points"].tolist()
        claims = [sum(each for card, each in enumerate(points) if seat.claimed >> card & 1) for seat in held]
        scores = [
            seat["restaurants"] + seat["terraces"] + seat.get("bonus", 0) + won for seat, won in zip(seats, claims)
        ]
    restaurants = [(each.kind, each.owner, each.cells) for each in open_restaurants(position)]
    return Scene(restaurants, [cells_of(seat.tiles) for seat in held], scores)


def as_text(position: Position) -> str:
    """The board for a terminal: A to D are the seats' restaurants, and a to d their terraces."""
    scene, edition = scene_of(position), position.edition
    marks = {(x, y): "p" if mark == "·" else mark or "." for x, y, _, mark in ground(edition.ruleset, edition.players)}
    marks |= {cell: "abcd"[seat] for seat, tiles in enumerate(scene.tiles) for cell in tiles}
    marks |= {cell: "ABCD"[owner] for _, owner, cells in scene.restaurants for cell in cells}
    height, width = edition.ruleset.square(edition.players).letters.shape
    lines = ["   " + " ".join(str(x % 10) for x in range(width))]
    return "\n".join(lines + [f"{y:2} " + " ".join(marks[x, y] for x in range(width)) for y in range(height)])


def move_in_words(words: Words, position: Position, move: int) -> str:
    (verb, subject, cell), names, game = parts(move), position.edition.names, position.game
    key, name = WORDS[verb].replace(" ", "_"), ""
    if verb in (verbs.KEEP, verbs.SHARE, verbs.CLAIM, verbs.PIGEON_CLAIM):
        name = words.name("objective", names.objectives[subject])
    elif verb in (verbs.DRAW, verbs.DISCARD):
        name = words.name("resource", names.resources[subject])
    elif verb in (verbs.OPEN, verbs.TERRACE):
        name = words.name(
            "restaurant", names.restaurants[subject if verb == verbs.OPEN else game.openings[subject].kind]
        )
    if verb == verbs.TERRACE and (cell % STRIDE, cell // STRIDE) not in cells_of(game.free):
        key = "cover"
    elif verb == verbs.DONE and not game.building:
        key = "decline"
    income = game.seats[game.seat].income
    return words(f"move.{key}", name=name, number=subject, x=cell % STRIDE, y=cell // STRIDE, income=income)


def reasons_in_words(words: Words, mind: Mind | None, position: Position, move: int) -> str:
    if mind and parts(move)[0] == verbs.DISCARD and mind.prefers(position, move):
        return words("reason.discard")
    reasons = mind.reasons(position, move) if mind and parts(move)[0] not in (verbs.DONE, verbs.DISCARD) else []
    return words.listed(words(f"reason.{name}") for name, _ in reasons) if reasons else ""
