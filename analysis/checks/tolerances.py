"""How far from ideal is still fine. These are also the targets of `balance`."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, create_model

from analysis.checks.catalogue import TOLERANCES, Points, Wanted
from analysis.measures.endings import MOVE_SECONDS
from analysis.measures.named import MEASURE_NAMED
from sims.files.models import Folded, Model, Real, Share, check_format
from sims.files.text import fold_keys
from sims.files.toml import read_toml
from sims.files.values import plain, typed_path
from sims.rules.keys import is_list, matches, parse_settings

if TYPE_CHECKING:  # a type checker cannot follow a model that is made from a list

    class _OfChecks(Model):
        def __getattr__(self, key: str) -> Any: ...

else:
    _fields = {key: (tolerance.type, tolerance.default) for key, tolerance in TOLERANCES.items()}
    _OfChecks = create_model("_OfChecks", __base__=Model, **_fields)


Level = Annotated[Literal["strong", "middling"], Folded]


class Tolerances(_OfChecks):
    """It has a field for each tolerance in the catalogue of checks, and these, which belong to no check."""

    format: Literal[1] = 1
    exploit: Annotated[Real, Field(ge=1, le=5)] = 1.1  # the even shares that a challenger of the reference may win
    length: Points = 0.5  # in a comparison: a change in rounds too small to matter
    points: Points = 1.0  # and in points
    share: Share = 0.02  # and in any share
    locked: tuple[str, ...] = ()  # keys that `balance` must leave alone; `*` matches any text
    audience: Annotated[tuple[Level, ...], Field(min_length=1)] = ("strong", "middling")  # whom `balance` has to suit
    move_seconds: Annotated[Real, Field(gt=0, le=600)] = MOVE_SECONDS
    figures: dict[str, Wanted] = Field(default_factory=dict)  # targets by a figure's id, or by the start of it

    def is_locked(self, key: str) -> bool:
        return any(matches(key, pattern) for pattern in self.locked)

    def target_for(self, figure: str) -> tuple[float, float] | None:
        """Returns the target that is stated for the figure with this id. The most particular one counts."""
        keys = [key for key in self.figures if f"{figure}/".startswith(f"{key}/")]
        return self.figures[max(keys, key=len)] if keys else None


TolerancesSource = Tolerances | Mapping[str, Any] | str | Path | Iterable[str] | None


def load_tolerances(source: TolerancesSource) -> Tolerances:
    """Reads tolerances from a mapping, or from any number of TOML files and `key=value` texts. The last wins."""
    if isinstance(source, Tolerances):
        return source
    source = plain(source)
    sources: list[Any] = []
    if is_list(source):
        sources.extend(source)
    elif source is not None:
        sources.append(source)

    data = dict[str, Any]()
    place = "tolerance"
    for given in sources:
        is_setting = isinstance(given, str) and "=" in given and not os.path.isfile(given)
        if is_setting or isinstance(given, Mapping):
            data |= fold_keys(parse_settings(given), place)
        else:
            place = str(given)
            data |= read_toml(typed_path(given))
    check_format(data, place)
    ids = [key for key in data if key not in Tolerances.model_fields and key.partition("/")[0] in MEASURE_NAMED]
    if ids:
        data["figures"] = {key: data.pop(key) for key in ids}
    if isinstance(data.get("audience"), str):
        data["audience"] = [data["audience"]]
    return Tolerances.checked(data | {"format": 1}, place)
