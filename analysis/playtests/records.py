"""A folder of records, such as `play` saves: their results, and how often people chose as each bot would."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from analysis.playtests.results import BY_CHANCE, Choices, Playtests, Result
from sims.errors import InputError, quoted
from sims.players.expert import Trained
from sims.players.heuristic import Heuristic
from sims.players.style import load_style
from sims.records.reading import Reader
from sims.records.record import is_position, load_record, read_source
from sims.rules.keys import differences
from sims.rules.schema import Ruleset

COMPARED = ("balanced", "champion", "expert")
_TIE = 1e-6


def read_records(paths: Sequence[Path], source: str, ruleset: Ruleset) -> Playtests:
    results, choices, left_out = [], [], Counter[str]()
    for path in paths:
        record = None if is_position(path) else load_record(path)
        if record is None or differences(record.ruleset, ruleset):
            left_out["other_rules" if record else "positions"] += 1
            continue
        reader, people = Reader(record), _people(path, record.script.players)
        if chosen := _choices(reader, people):
            choices.append(chosen)
        if reader.position.over and not reader.has_unseen:
            results.append(_result(reader, people))
        else:
            left_out["unfinished"] += 1
    if not results and not choices:
        cause = (
            "its games are under other rules; name them with --rules" if left_out["other_rules"] else "it has no game"
        )
        raise InputError(f"{source}: {cause}")
    return Playtests(source=source, results=tuple(results), choices=tuple(choices), left_out=dict(left_out))


def _people(path: Path, players: int) -> tuple[int, ...]:
    seats = read_source(path)[0].get("people", [*range(players)])
    if not (isinstance(seats, list) and seats and all(type(seat) is int and 0 <= seat < players for seat in seats)):
        raise InputError(f"{path}: people: should list seats from 0 to {players - 1}, not {quoted(seats)}")
    return tuple(sorted(set(seats)))


def _result(reader: Reader, people: tuple[int, ...]) -> Result:
    result = reader.position.result()
    columns = {key: tuple(seat[key] for seat in result["seats"]) for key in result["seats"][0]}
    totals, ranks = columns.pop("total"), columns.pop("rank")
    return Result(
        totals=totals, parts=columns, people=people, ranks=ranks, rounds=result["rounds"], ending=result["end_reason"]
    )


def _choices(reader: Reader, people: tuple[int, ...]) -> Choices | None:
    """A move that ties with a bot's best counts as its move."""
    styles = {name: load_style(name) for name in COMPARED}
    bots = {name: (Trained if style.learned else Heuristic).of(style, reader.setup) for name, style in styles.items()}
    moves, alike = 0, dict.fromkeys((BY_CHANCE, *COMPARED), 0.0)
    for turn in reader.turns():
        if len(turn.legal) > 1 and turn.position.game.seat in people and reader.mover_knows_its_cards():
            seen, moves = reader.guessed(0), moves + 1
            alike[BY_CHANCE] += 1 / len(turn.legal)
            for name, bot in bots.items():
                scores = bot.scores(seen)
                alike[name] += bool(scores[turn.legal.index(turn.move)] >= scores.max() - _TIE)
    return Choices(players=reader.setup.players, moves=moves, alike=alike) if moves else None
