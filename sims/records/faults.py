"""What cannot be in a position, and where. The page of `play` tells the same faults in the player's language."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from sims.errors import InputError

FAULTS = Path(__file__).with_name("faults.toml")


class Fault(NamedTuple):
    key: str  # of its message
    where: str  # the file's key, such as `seats[1].hand`
    values: dict[str, Any]  # for the message. A card goes by its kind, as in `restaurant`, and a cell is `x` and `y`

    def __str__(self) -> str:
        return f"{self.where}: {_messages()[self.key]['en'].format(**self.values)}"


class Impossible(InputError):
    def __init__(self, place: str, faults: list[Fault]) -> None:
        others = f" ({len(faults) - 1} more)" if len(faults) > 1 else ""
        super().__init__(f"{place}: {faults[0]}{others}")
        self.faults = faults


@cache
def _messages() -> dict[str, dict[str, str]]:
    return tomllib.loads(FAULTS.read_text(encoding="utf-8"))["fault"]
