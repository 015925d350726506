"""A position as a picture, or as text for a terminal."""

import string

from reports.charts.board import BLOCK_MARK, PIGEON_MARK, Cell, Scene, board, ground
from reports.charts.chart import Chart
from reports.wording import Words
from sims.engine.position import Position
from sims.engine.scene import open_restaurants
from sims.native.bitboard import cells_of


def scene_of(position: Position, without_secrets: bool = False) -> Scene:
    """Gives what a picture needs. Without secrets, only restaurants, terraces and claims count in the scores."""
    scores = position.banked_points() if without_secrets else [seat["total"] for seat in position.result()["seats"]]
    opened = open_restaurants(position)
    tiles = [cells_of(position.game.seats[seat].tiles) for seat in range(len(scores))]
    served = {cell: number for number, restaurant in enumerate(opened) for cell in restaurant.terraces}
    restaurants = [(restaurant.kind, restaurant.owner, restaurant.cells) for restaurant in opened]
    return Scene(restaurants, tiles, scores, served, cells_of(position.game.blocked))


def as_chart(
    title: str, position: Position, words: Words, marks: dict[Cell, str] | None = None, without_secrets: bool = True
) -> Chart:
    names = [words.name("seat", seat) for seat in range(position.setup.players)]
    return board(title, scene_of(position, without_secrets), words, position.setup.ruleset, names, marks)


def key_to_text(position: Position, words: Words) -> str:
    last = string.ascii_uppercase[position.setup.players - 1]
    return words("advice.key", last=last, small=last.lower())


def as_text(position: Position) -> str:
    """Draws the board for a terminal. Capitals are the seats' restaurants, and small letters their terraces."""
    scene = scene_of(position)
    setup = position.setup
    marks = {}
    for x, y, _, mark in ground(setup.ruleset, setup.players):
        marks[x, y] = "p" if mark == PIGEON_MARK else (mark or ".")
    for seat, tiles in enumerate(scene.tiles):
        marks |= dict.fromkeys(tiles, string.ascii_lowercase[seat])
    marks |= dict.fromkeys(scene.blocked, BLOCK_MARK)
    for _, owner, cells in scene.restaurants:
        marks |= dict.fromkeys(cells, string.ascii_uppercase[owner])
    height, width = setup.ruleset.square(setup.players).letters.shape
    lines = ["   " + " ".join(str(x % 10) for x in range(width))]
    for y in range(height):
        lines.append(f"{y:2} " + " ".join(marks[x, y] for x in range(width)))
    return "\n".join(lines)
