"""One self-contained web page that steps through a game."""

import json
from dataclasses import asdict
from pathlib import Path

from reports.charts.board import SEAT_INKS, ground
from reports.charts.chart import SEAT_COLOURS
from reports.one_game.replay import Replay
from reports.wording import Words

_TEMPLATE = Path(__file__).with_name("replay.html")


def replay_page(replay: Replay, lang: str) -> str:
    words = Words(lang, replay.ruleset)
    scenes = [json.dumps([scene.restaurants, scene.tiles]) for scene in replay.scenes]
    distinct = {text: index for index, text in enumerate(dict.fromkeys(scenes))}
    game = {
        "lang": words.lang,
        "title": words("story.title", rules=replay.ruleset.name),
        "words": {key: words(f"story.{key}") for key in ("keys", "previous", "next", "set_up")},
        "outcome": replay.outcome,
        "names": replay.names,
        "colours": SEAT_COLOURS,
        "inks": SEAT_INKS,
        "restaurants": {name: words.name("restaurant", name) for name in replay.ruleset.restaurants},
        "ground": ground(replay.ruleset, len(replay.names)),
        "boards": [json.loads(text) for text in distinct],
        "frames": [{"board": distinct[text], "scores": scene.scores} for text, scene in zip(scenes, replay.scenes)],
        "steps": [
            asdict(step) | {"when": words("story.round" if step.round else "story.set_up", round=step.round)}
            for step in replay.steps
        ],
    }
    # The page inserts every string as text; escaping "<" keeps a name from closing the script that holds it.
    data = json.dumps(game, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return _TEMPLATE.read_text(encoding="utf-8").replace("__GAME__", data)
