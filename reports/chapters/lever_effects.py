"""Which printed numbers matter, and which can be chosen by taste."""

import math
from dataclasses import replace
from typing import Any

import pandas as pd

from analysis.checks.estimates import Figures
from analysis.levers.moves import Move
from analysis.levers.survey import Survey
from analysis.study.lever_effects import lever_effects, survey_of
from reports.chapter import PrintedTable
from reports.charts import panels
from reports.findings import Finding
from reports.wording import Words
from reports.writing.writer import ChapterWriter
from sims.rules.keys import values_by_key

_MOST_DRAWN = 14  # moves
_PANELS = 3


def write(writer: ChapterWriter) -> None:
    words = writer.words
    survey = survey_of(writer.study)
    values = values_by_key(writer.study.ruleset)
    labels = [_label(words, move, values) for move in survey.moves]
    figures = [effects for effects in lever_effects(survey) if len(effects.table)]
    writer.ask("levers")
    if not figures:
        return
    _keep_table(writer, survey, figures, labels)

    # By figure, and then by the move's place: each effect of the moves that matter to any figure.
    mattering = sorted({place for effects in figures for place in effects.table.query("matters")["move"]})
    found = {effects.name: _findings(writer, effects, mattering, labels) for effects in figures}
    clear = {effects.name: effects.table.query("matters")["move"].tolist() for effects in figures}

    levers = {move.lever for move in survey.moves}
    causes = [cause.keys for diagnosis in writer.chapter.diagnoses.values() for cause in diagnosis.causes]
    idle = levers - {survey.moves[place].lever for place in mattering}
    idle -= {move.lever for move in survey.moves if any(move.changes.keys() <= set(keys) for keys in causes)}
    writer.tell("levers", total=len(levers), games=survey.games, n=survey.players, count=len(levers - idle))
    for name in list(found)[:_PANELS]:
        if clear[name]:
            place = max(clear[name], key=lambda place: abs(found[name][place].estimate))
            writer.tell("largest_lever", what=words(f"watched.{name}"), move=labels[place], effect=found[name][place])
    if idle:
        seats = figures[0].table
        writer.tell("idle_levers", count=len(idle), margin=round(100 * (seats["high"] - seats["low"]).median()))
    writer.remark("levers", trials=survey.trials)

    _draw(writer, dict(list(found.items())[:_PANELS]), clear, labels, survey.players)
    rows = []
    for place in mattering:
        cells = [words.figure(found[name][place]) if place in clear[name] else "·" for name in found]
        rows.append([labels[place], *cells])
    header = [words("column.move"), *(words(f"figure.lever_{name}") for name in found)]
    writer.print_table(PrintedTable(words("caption.levers", n=survey.players), header, rows))


def _label(words: Words, move: Move, printed: dict[str, Any]) -> str:
    """Says in short what a move does, as in "Copies of Brasserie: 2 → 3"."""
    name = words.keys_name(list(move.changes))
    name = name.partition(" ")[2] if name.partition(" ")[0] in words("lever.articles").split() else name
    key, new = next(iter(move.changes.items()))
    if len(move.changes) > 1 or key.startswith(("rows.", "board.")) or isinstance(new, dict):
        how = words(f"lever.{move.way}")
    else:
        how = " → ".join(_value(words, value) for value in (printed.get(key), new))
    return f"{name[:1].upper()}{name[1:]}: {how}"


def _value(words: Words, value: Any) -> str:
    if isinstance(value, list):
        return "/".join(map(str, value)) or "0"
    if isinstance(value, float):
        return words.number(value, "share")
    return words.name("value", str(value).lower())


def _findings(writer: ChapterWriter, effects: Figures, places: list[int], labels: list[str]) -> dict[int, Finding]:
    shown = effects.where(effects.table["move"].isin(places))
    what = writer.words(f"watched.{effects.name}")
    findings = {}
    for place, finding in zip(shown.table["move"], writer.look_up(shown, "lever", what=what).findings):
        findings[place] = replace(finding, text=f"{labels[place]}. {finding.text}")
    writer.keep_table(effects.measure, effects.table.drop(columns="move"))
    is_printed = dict(zip(shown.table["move"], shown.table["matters"]))
    writer.chapter.findings += [finding for place, finding in findings.items() if is_printed[place]]
    return findings


def _keep_table(writer: ChapterWriter, survey: Survey, figures: list[Figures], labels: list[str]) -> None:
    table = pd.concat(effects.table.assign(figure=effects.name) for effects in figures)
    table["change"] = [labels[place] for place in table["move"]]
    table["way"] = [survey.moves[place].way for place in table["move"]]
    table["lever"] = [survey.moves[place].lever for place in table["move"]]
    columns = ["lever", "way", "change", "figure", "players", "estimate", "low", "high", "matters"]
    writer.keep_table("levers", table[columns].reset_index(drop=True))


def _draw(
    writer: ChapterWriter, found: dict[str, dict[int, Finding]], clear: dict[str, list[int]], labels: list[str], n: int
) -> None:
    """Draws the largest effects on each of a few figures, in the order of the first."""
    places: set[int] = set()
    for name, effects in found.items():
        largest = sorted(clear[name], key=lambda place: -abs(effects[place].estimate))
        places.update(largest[: math.ceil(_MOST_DRAWN / len(found))])
    first = next(iter(found.values()))
    rows = {place: labels[place] for place in sorted(places & first.keys(), key=lambda place: first[place].estimate)}
    shown = []
    for name, effects in found.items():
        marks = {place: effects[place] for place in rows if place in effects}
        writer.chapter.findings += marks.values()
        shown.append(panels.Panel(writer.words(f"figure.lever_{name}"), marks, 0))
    writer.draw("levers", panels.dots(shown, rows, writer.words, own_scales=True) if rows else None, "levers", n=n)
