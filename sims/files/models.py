"""Pydantic models for typed files, with errors that name the place and the cause."""

import unicodedata
from collections.abc import Callable
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic import model_validator as validator

from sims.errors import InputError, quoted, unknown
from sims.files import numbers
from sims.files.text import fold

Folded = BeforeValidator(lambda value: fold(value) if isinstance(value, str) else value)


def _printable(text: str) -> str:
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Cn") for letter in text):
        raise ValueError("a name cannot hold control characters")
    return text.strip()


def _typed_as(read: Callable[[str], float]) -> BeforeValidator:
    """Reads text as a number just as in a cell. Pydantic alone would take true for 1, and "10.000" for 10."""

    def number(value: Any) -> Any:
        if isinstance(value, bool):
            raise ValueError(f"should be a number, not {str(value).lower()}")
        return read(value) if isinstance(value, str) else value

    return BeforeValidator(number)


Label = Annotated[str, Field(min_length=1, max_length=60), AfterValidator(_printable)]
Name = Annotated[Label, Folded]
Whole = Annotated[int, _typed_as(numbers.whole)]
Real = Annotated[float, Field(allow_inf_nan=False), _typed_as(numbers.real)]
Share = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False), _typed_as(numbers.share)]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, data: Any) -> Any:
        for key in data if isinstance(data, dict) and cls.model_config["extra"] == "forbid" else ():
            if key not in cls.model_fields:
                raise unknown("key", key, cls.model_fields)
        return data

    @classmethod
    def checked(cls, data: Any, place: str) -> Self:
        try:
            return cls.model_validate(data)
        except ValidationError as errors:
            error = errors.errors()[0]
        if error["type"] == "value_error":
            cause = error["msg"].removeprefix("Value error, ")
        elif error["type"] == "missing":
            cause = "is missing"
        elif error["type"] == "too_long":
            cause = f"there are {len(error['input']):,}, and the limit is {error['ctx']['max_length']}"
        elif error["type"] in ("model_type", "dict_type"):
            cause = f"should be a table of keys and values, not {quoted(error['input'])}"
        elif error["type"] in ("tuple_type", "list_type"):
            cause = f"should be a list in square brackets, not {quoted(error['input'])}"
        else:
            cause = f"{error['msg'].removeprefix('Input ')} (got {quoted(error['input'])})"
        key = ".".join(str(part)[:60] for part in error["loc"] if "[" not in str(part))
        raise InputError(": ".join(part for part in (place, key, cause) if part))


def check_format(data: dict[str, Any], place: str, newest: int = 1) -> None:
    version = data.get("format", newest)
    if str(version).strip().removesuffix(".0") not in map(str, range(1, newest + 1)):
        raise InputError(
            f"{place}: format {quoted(version)} is not one that this release reads (up to {newest}); "
            "a newer file needs a newer Banquete"
        )
