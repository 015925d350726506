"""One or two keys of the ruleset, over a range of values, on the same deals."""

import itertools
import re
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from analysis.chapter import Chapter
from analysis.chapters.endings import end_reason_share, mean_rounds
from analysis.chapters.seats import seat_win_share
from analysis.chapters.strategies import player_win_share
from analysis.chapters.tension import winning_margin
from analysis.charts import plots
from analysis.charts.chart import COUNT_COLOURS, SEAT_COLOURS, colour_of
from analysis.draft import Draft
from analysis.experiments.comparing import Comparison, change_table, change_unit, subject_label
from analysis.inquiry import Inquiry
from analysis.tally import Measure, tally
from sims.errors import InputError, quoted
from sims.rules.loading import parse_value, toml_value
from sims.rules.schema import END_REASONS
from sims.runs.run import Run

MOST_SETTINGS = 100
SWEPT = {
    "moved_length": mean_rounds,
    "moved_seats": seat_win_share,
    "moved_players": player_win_share,
    "moved_reasons": end_reason_share,
    "moved_margin": winning_margin,
}
Axes = dict[str, list[Any]]


def read_axes(source: str | Iterable[str] | Mapping[str, Iterable[Any]]) -> Axes:
    if isinstance(source, Mapping):
        axes = [(key, list(itertools.islice(values, MOST_SETTINGS + 1))) for key, values in source.items()]
    else:
        axes = [_read_axis(text) for text in ([source] if isinstance(source, str) else source)]
    if not 1 <= len(dict(axes)) == len(axes) <= 2:
        raise InputError("sweep takes one key, or two different ones, such as rules.hand_limit=5..9")
    for key, values in axes:
        if not 2 <= len(set(map(toml_value, values))) == len(values):
            raise InputError(f"{key}: a sweep needs two values or more, all different")
    if len(settings_of(dict(axes))) > MOST_SETTINGS:
        raise InputError(f"a sweep takes at most {MOST_SETTINGS} settings")
    return dict(axes)


def _read_axis(text: str) -> tuple[str, list[Any]]:
    key, equals, values = (part.strip() for part in text.partition("="))
    if span := re.fullmatch(r"(-?[0-9]{1,6}) *\.\. *(-?[0-9]{1,6})(?: *: *([1-9][0-9]{0,5}))?", values):
        low, high = sorted((int(span[1]), int(span[2])))
        return key, list(range(low, high + 1, int(span[3] or 1))[: MOST_SETTINGS + 1])
    listed = parse_value(f"[{values}]")
    if not (key and equals and isinstance(listed, list)) or ".." in values:
        raise InputError(f"{quoted(text)}: write KEY=5..9, KEY=0..20:5 or KEY=a,b,c")
    return key, listed[: MOST_SETTINGS + 1]


def settings_of(axes: Axes) -> list[dict[str, Any]]:
    return [dict(zip(axes, values)) for values in itertools.product(*axes.values())]


def write(inquiry: Inquiry, axes: Axes, runs: list[Run]) -> Chapter:
    draft, measures = Draft("sweep", inquiry), list(SWEPT.values())
    settings = [{key: _plain(value) for key, value in each.items()} for each in settings_of(axes)]
    labels = [" ".join(f"{key}={value}" for key, value in each.items()) for each in settings]
    levels = [tally(run, measures) for run in runs]
    changes = [Comparison(runs[0], run, 0.05).changes(measures) for run in runs[1:]]
    for question, each in SWEPT.items():
        draft.ask(question)
        keys = (*each.keys, "setting")
        table = pd.concat(
            level[each].assign(setting=label, **setting) for level, label, setting in zip(levels, labels, settings)
        )
        what = [
            subject_label(draft.words, each.name, {key: row[key] for key in each.keys})
            for row in table.to_dict("records")
        ]
        shown = [draft.words.number(value, each.unit) for value in table["estimate"]]
        draft.add(each.name, each.unit, keys, table.assign(says="at_setting", what=what, new=shown), "experiment")
        _sheet(draft, each, table.assign(shown=shown)[table["players"] == draft.most])
        moves = pd.concat(change[each].assign(setting=label) for change, label in zip(changes, labels[1:]))
        moves = (
            change_table(each, moves, draft.words, "from_first_setting").assign(start=labels[0]).drop(columns="moved")
        )
        answer = draft.add(f"change_in_{each.name}", change_unit(each), keys, moves, "experiment")
        largest = sorted(answer.findings, key=lambda finding: -abs(finding.estimate))
        draft.show(largest[:1])
        for finding in largest[:1]:
            _chart(draft, each, table[table["players"] == finding.players], list(axes), finding.text, finding.subject)
    draft.note("sweep")
    return draft.done()


def _sheet(draft: Draft, each: Measure, table: pd.DataFrame) -> None:
    key = (*each.keys, "players")[0]
    wide = table.pivot_table("shown", "setting", key, aggfunc="first", sort=False).fillna("–").iloc[:, :10]
    rows = [[label, *row] for label, row in zip(wide.index, wide.to_numpy())]
    draft.sheet("sweep", ["setting"], rows, names=[draft.words.name(key, value) for value in wide], n=draft.most)


def _plain(value: Any) -> int | str:
    return value if isinstance(value, str) or type(value) is int else toml_value(value)


def _chart(
    draft: Draft, each: Measure, table: pd.DataFrame, axes: list[str], title: str, subject: dict[str, Any]
) -> None:
    words = draft.words
    if len(axes) == 2:
        for key in each.keys:  # a grid has room for one subject: the one that moved most
            table = table[table[key] == subject[key]]
        chart = plots.matrix(title, table, words, (axes[0], axes[1]), each.unit, axes=(axes[0], axes[1]))
    else:
        series = (*each.keys, "players")[0]
        colours: Any = {
            "players": COUNT_COLOURS,
            "seat": dict(enumerate(SEAT_COLOURS)),
            "player": draft.inquiry.player_colours,
            "end_reason": {reason: colour_of(index + 3) for index, reason in enumerate(END_REASONS)},
        }[series]
        label = words(
            "axis."
            + {"mean_rounds": "rounds", "winning_margin": "points", "end_reason_share": "games"}.get(
                each.name, "win_share"
            )
        )
        chart = plots.curves(title, table, words, axes[0], each.unit, (axes[0], label), series=series, colours=colours)
    draft.chart(each.name, chart)
