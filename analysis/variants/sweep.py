"""One or two keys of the ruleset, over a range of values, on the same deals."""

import itertools
import re
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from analysis.experiments.comparison import Comparison
from analysis.experiments.study import Study
from analysis.measures.endings import end_reason_share, mean_rounds
from analysis.measures.measure import Measure
from analysis.measures.seats import seat_win_share
from analysis.measures.strategies import player_win_share
from analysis.measures.tension import winning_margin
from sims.errors import InputError, quoted
from sims.files.values import plain
from sims.rules.keys import is_list, parse_value, split_setting, toml_value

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
    """Reads the keys of a sweep and their values, from texts such as `rules.hand_limit=5..9` or a mapping."""
    source = plain(source)
    if isinstance(source, Mapping):
        axes = [(key, _values(key, values)) for key, values in source.items()]
    else:
        texts = source if is_list(source) else [source]
        axes = [_read_axis(str(text)) for text in texts]

    by_key = dict(axes)
    if len(axes) not in (1, 2) or len(by_key) < len(axes):
        raise InputError("sweep takes one key, or two different ones, such as rules.hand_limit=5..9")
    for key, values in axes:
        distinct = set(map(toml_value, values))
        if len(values) < 2 or len(distinct) < len(values):
            raise InputError(f"{key}: a sweep needs two values or more, all different")
    if len(settings_of(by_key)) > MOST_SETTINGS:
        raise InputError(f"a sweep takes at most {MOST_SETTINGS} settings")
    return by_key


def _values(key: str, values: Any) -> list[Any]:
    if isinstance(values, str):
        return _read_axis(f"{key}={values}")[1]
    if not is_list(values):
        return [values]
    return plain(list(itertools.islice(values, MOST_SETTINGS + 1)))


def _read_axis(text: str) -> tuple[str, list[Any]]:
    """Reads `KEY=5..9`, `KEY=0..20:5` or `KEY=a,b,c` as a key and at most `MOST_SETTINGS + 1` values."""
    key, values = split_setting(text)
    span = re.fullmatch(r"(-?[0-9]{1,6}) *\.\. *(-?[0-9]{1,6})(?: *: *([1-9][0-9]{0,5}))?", values)
    if span:
        low, high = sorted((int(span[1]), int(span[2])))
        step = int(span[3] or 1)
        return key, list(range(low, high + 1, step)[: MOST_SETTINGS + 1])
    listed = parse_value(f"[{values}]")
    if not (key and isinstance(listed, list)) or ".." in values:
        raise InputError(f"{quoted(text)}: write KEY=5..9, KEY=0..20:5 or KEY=a,b,c")
    return key, listed[: MOST_SETTINGS + 1]


def settings_of(axes: Axes) -> list[dict[str, Any]]:
    return [dict(zip(axes, values)) for values in itertools.product(*axes.values())]


def label_of(setting: dict[str, Any]) -> str:
    return " ".join(f"{key}={_plain(value)}" for key, value in setting.items())


class Sweep:
    """The figures at each setting. A setting whose reference was beaten has none, since they would mislead."""

    def __init__(self, axes: Axes, studies: list[Study]) -> None:
        """`studies` holds the games of each of the axes' settings, in order."""
        self.keys = list(axes)
        settings = [{key: _plain(value) for key, value in setting.items()} for setting in settings_of(axes)]
        judged = [index for index, study in enumerate(studies) if study.can_give_verdicts]
        self.labels = [label_of(settings[index]) for index in judged]
        self._settings = [settings[index] for index in judged]
        self._runs = [studies[index].main for index in judged]
        measures = list(SWEPT.values())
        for run in self._runs:
            run.read(measures)
        self._changes = [Comparison(self._runs[0], run).changes(measures, len(judged) - 1) for run in self._runs[1:]]

    def levels(self, measure: Measure) -> pd.DataFrame:
        parts = zip(self._runs, self.labels, self._settings)
        return pd.concat(run.mean(measure).assign(setting=label, **setting) for run, label, setting in parts)

    def changes(self, measure: Measure) -> pd.DataFrame:
        """Returns the change from the first setting to each other. `moved` holds family-wise, over all of them."""
        parts = zip(self._changes, self.labels[1:])
        return pd.concat(change[measure].assign(setting=label) for change, label in parts)


def _plain(value: Any) -> int | str:
    return value if isinstance(value, str) or type(value) is int else toml_value(value)
