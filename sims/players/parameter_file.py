"""The file of a vectorised player's parameters, as `tune` writes it. It holds no code. Nothing here loads Numba."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictFloat, StrictInt, StrictStr

from sims.errors import InputError
from sims.files.models import Folded, Model, check_format
from sims.files.toml import read_toml
from sims.rules.schema import PlayerCount

Value = StrictBool | StrictInt | StrictFloat | StrictStr


class ParameterCase(Model):
    """Parameters for one kind of game."""

    players: PlayerCount
    build_for: Annotated[Literal["own", "any"], Folded]
    parameters: dict[str, Value]


class ParameterFile(Model):
    format: Literal[1] = 1
    function: str  # the name of the player that it was tuned for
    when: Annotated[tuple[ParameterCase, ...], Field(min_length=1)]


def read_parameter_file(path: Path) -> ParameterFile:
    data = read_toml(path)
    check_format(data, str(path))
    if "function" not in data:
        raise InputError(f"{path} does not hold the parameters of a vectorised player")
    return ParameterFile.checked(data | {"format": 1}, str(path))
