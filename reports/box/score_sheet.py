"""An empty sheet of results, which `playtests` reads whole once it is filled in."""

from pathlib import Path

from reports.wording import Words
from sims.files.output import check_new_file, write_whole
from sims.rules.schema import Ruleset
from sims.rules.workbook_writing import table_as_workbook


def seat_headings(seats: int, words: Words) -> list[str]:
    return [words("scores.seat", n=seat) for seat in range(1, seats + 1)]


def score_headings(seats: int, words: Words) -> list[str]:
    of_the_game = [words(f"scores.{key}") for key in ("rounds", "minutes", "ending")]
    return [words("scores.date"), *seat_headings(seats, words), *of_the_game]


def endings(ruleset: Ruleset, words: Words) -> list[str]:
    """People are not stopped by our guard against a stalled game."""
    return [words.name("end_reason", reason) for reason in ruleset.rules.end_reasons if reason != "round_limit"]


def score_workbook(ruleset: Ruleset, seats: int, words: Words, more: tuple[str, ...] = ()) -> bytes:
    prompts = dict.fromkeys(seat_headings(seats, words), words("scores.prompt"))
    choices = {words("scores.ending"): endings(ruleset, words)}
    return table_as_workbook(words("scores.tab"), [[*score_headings(seats, words), *more]], prompts, choices)


def write_score_sheet(ruleset: Ruleset, words: Words, path: Path) -> Path:
    check_new_file(path, ".xlsx", ".csv")
    seats = max(ruleset.player_counts)
    more = (words("scores.unordered"),)  # old results are copied into this one, and seldom say who sat where
    if path.suffix.lower() == ".csv":
        return write_whole(path, ",".join([*score_headings(seats, words), *more]) + "\n")
    return write_whole(path, score_workbook(ruleset, seats, words, more))
