"""One self-contained web page that steps through a game."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from analysis.advice.swings import Moment
from banquete._table.chances import graph_of
from banquete._table.components import components, table_of
from banquete._table.words import TableWords
from reports.box.pictures import pictures
from reports.one_game.replay import Replay
from sims.engine.position import Setup

WEB = Path(__file__).with_name("web")
_SCRIPTS = ("dom.js", "scenery.js", "board.js", "cards.js", "table.js", "chances.js")


def _tables(replay: Replay) -> Iterator[dict[str, Any]]:
    """Yields the table before each move, and after the last. With unseen cards, every hand is face down."""
    reader = replay.reader
    open_hands = () if reader.has_unseen else range(len(replay.names))
    yield from (table_of(turn.position, open_hands) for turn in reader.turns())
    yield table_of(reader.position, open_hands)


def replay_page(replay: Replay, moments: list[Moment], lang: str) -> str:
    words = TableWords(lang, replay.ruleset)
    parts: dict[str, int] = {}  # a move changes little, so each part of the table is stored once

    def stored(part: object) -> int:
        return parts.setdefault(json.dumps(part), len(parts))

    frames = [
        [table["to_move"], *map(stored, (table["board"], table["centre"], *table["seats"]))]
        for table in _tables(replay)
    ]
    game = {
        "lang": words.lang,
        "title": words("story.title", rules=replay.ruleset.name),
        "words": {key: words(f"story.{key}") for key in ("keys", "previous", "next", "set_up")},
        "outcome": replay.outcome,
        "components": components(Setup.of(replay.ruleset, len(replay.names)), words) | {"names": replay.names},
        "graph": graph_of(moments, replay.names, words),
        "frames": frames,
        "parts": list(map(json.loads, parts)),
        "steps": [
            asdict(step) | {"when": words("story.round" if step.round else "story.set_up", round=step.round)}
            for step in replay.steps
        ],
    }
    # The page inserts every string as text; escaping "<" keeps a name from closing the script that holds it.
    data = json.dumps(game, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    page = _web_file("replay.html").replace("/*STYLE*/", _web_file("table.css"))
    scripts = "\n".join([pictures_script(), *map(_web_file, _SCRIPTS)])
    return page.replace("/*TABLE*/", scripts).replace("__GAME__", data)


def pictures_script() -> str:
    """Gives the script that hands a page the game's pictures."""
    return f"const PICTURES = {json.dumps(pictures())};"


def _web_file(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")
