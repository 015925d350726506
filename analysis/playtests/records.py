"""A folder of records, such as `play` saves: their results, and how often people chose as each bot would."""

from pathlib import Path

from analysis.playtests.plays import Entrant, Play
from analysis.playtests.results import BY_CHANCE, Choices, Result
from sims.errors import InputError, quoted
from sims.files.left_out import LeftOut
from sims.files.text import fold, read_json
from sims.players.expert import Trained
from sims.players.heuristic import Heuristic
from sims.players.style import load_style
from sims.records.reading import Reader
from sims.records.record import is_position, load_record, read_source
from sims.rules.keys import differences
from sims.rules.schema import Ruleset

COMPARED = ("balanced", "champion", "expert")
_TIE = 1e-6


def read_records(source: Path, ruleset: Ruleset, left_out: LeftOut) -> tuple[list[tuple[Play, Result]], list[Choices]]:
    """Reads the finished games and people's choices from a folder of records, or from one file."""
    games = []
    choices = []
    for path in sorted(source.iterdir()) if source.is_dir() else [source]:
        if source.is_dir() and not _is_ours(path):
            if not path.name.startswith(".") and not (path.is_dir() and path.name == "retries"):  # `play` makes that
                left_out.add("not_a_record", "file", path.name)
            continue
        record = None if is_position(path) else load_record(path)
        if record is None or differences(record.ruleset, ruleset):
            left_out.add("other_rules" if record else "positions", "file", path.name)
            continue
        reader = Reader(record)
        people = _people(path, record.script.players)
        chosen = _choices(reader, people)
        if chosen:
            choices.append(chosen)
        if reader.position.over and not reader.has_unseen:
            seats = [Entrant(path.name, "person" if seat in people else "bot") for seat in range(record.script.players)]
            result = _result(reader, people)
            games.append((Play(seats, path.name, "", result.rounds, result.ending), result))
        else:
            left_out.add("unfinished", "file", path.name)
    return games, choices


def _is_ours(path: Path) -> bool:
    """Whether a file is a record or a position, though perhaps a faulty one."""
    try:
        data = read_json(path) if path.suffix.lower() == ".json" and not path.name.startswith(".") else None
    except InputError:
        return False
    keys = set(map(fold, data)) if isinstance(data, dict) else set()
    return bool(keys & {"moves", "to_move"}) and bool(keys & {"rules", "majority_card"})


def _people(path: Path, players: int) -> tuple[int, ...]:
    seats = read_source(path)[0].get("people", [*range(players)])
    if not (isinstance(seats, list) and seats and all(type(seat) is int and 0 <= seat < players for seat in seats)):
        raise InputError(f"{path}: people: should list seats from 0 to {players - 1}, not {quoted(seats)}")
    return tuple(sorted(set(seats)))


def _result(reader: Reader, people: tuple[int, ...]) -> Result:
    result = reader.position.result()
    columns = {key: tuple(seat[key] for seat in result["seats"]) for key in result["seats"][0]}
    totals = columns.pop("total")
    ranks = columns.pop("rank")
    return Result(
        totals=totals, parts=columns, people=people, ranks=ranks, rounds=result["rounds"], ending=result["end_reason"]
    )


def _choices(reader: Reader, people: tuple[int, ...]) -> Choices | None:
    """Counts how often people chose as each bot would. A move that ties with a bot's best counts as its move."""
    styles = {name: load_style(name) for name in COMPARED}
    bots = {name: (Trained if style.learned else Heuristic).of(style, reader.setup) for name, style in styles.items()}
    moves = 0
    alike = dict.fromkeys((BY_CHANCE, *COMPARED), 0.0)
    for turn in reader.turns():
        if len(turn.legal) > 1 and turn.position.game.seat in people and reader.mover_knows_its_cards():
            seen = reader.guessed(0)
            moves += 1
            alike[BY_CHANCE] += 1 / len(turn.legal)
            for name, bot in bots.items():
                scores = bot.scores(seen)
                if scores[turn.legal.index(turn.move)] >= scores.max() - _TIE:
                    alike[name] += 1
    return Choices(players=reader.setup.players, moves=moves, alike=alike) if moves else None
