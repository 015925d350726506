"""How far from ideal is still fine. These are also the targets of `balance`."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from sims.files.models import Model, Real, Whole, check_format
from sims.files.text import fold_keys
from sims.files.toml import read_toml
from sims.files.values import plain, typed_path
from sims.rules.keys import is_list, parse_settings

Share = Annotated[Real, Field(ge=0, le=1)]
Points = Annotated[Real, Field(ge=0, le=1000)]


class Tolerances(Model):
    format: Literal[1] = 1
    seat: Share = 0.02  # a seat's win share, either side of an even one
    peer: Points = 3.0  # a restaurant's gap over another of the same cost and row
    no_peer: Share = 0.05  # its gap over any other, in mean scores
    pigeon: Points = 6.0  # what a copy of a pigeon brings, beyond the middle one
    card: Share = 0.33  # the win share that a restaurant or a pigeon may bring to the player who takes it
    must_have: Share = 0.5  # the part of an even share of wins that doing without one of those may cost
    reliance: Points = 0.5  # how far behind doing without a restaurant or a row may leave a player, in mean scores
    dead: Share = 0.01  # the share of players who must take a restaurant, a row or a pigeon
    objective: Points = 3.0  # an objective's worth, from the middle card's
    reach: Share = 0.1  # how often a player who must keep an objective has to meet it
    majorities: tuple[Share, Share] = (0.02, 0.5)  # how often they change the winner; the most also caps their lead
    majority_card: Share = 0.05  # how far the majority cards may move the seats' win shares
    tied: Share = 0.5  # how often first place in a majority may be tied, or go to nobody
    viable: Share = 0.67  # the part of an even share that a way to win must keep
    routes: Annotated[Whole, Field(ge=0, le=20)] = 3  # how many ways to win must be viable
    runaway: Share = 0.33  # how much of the game may be left once the leader has all but won
    out_of_it: Share = 0.15  # the share of players who may have all but lost by half-time
    ending: Share = 0.0  # above 0, how rarely an end condition may end the game
    stalls: Share = 0.005  # how often games may hit the round limit
    exploit: Annotated[Real, Field(ge=1, le=5)] = 1.1  # the even shares that a challenger of the reference may win
    rounds: tuple[Points, Points] | None = None  # the mean length wanted
    length: Points = 0.5  # in a comparison: a change in rounds too small to matter
    points: Points = 1.0  # and in points
    share: Share = 0.02  # and in any share
    locked: tuple[str, ...] = ()  # keys that `balance` must leave alone; `*` matches any text

    @field_validator("rounds", mode="before")
    @classmethod
    def _is_a_range(cls, rounds: Any) -> Any:
        if rounds is not None and not (is_list(rounds) and len(rounds) == 2):
            raise ValueError("give the shortest and the longest mean length, as in [8.5, 9.5]")
        return rounds

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.rounds and self.rounds[0] > self.rounds[1]:
            raise ValueError("rounds: write the shortest length first")
        if self.majorities[0] > self.majorities[1]:
            raise ValueError("majorities: write the smaller share first")
        return self


TolerancesSource = Tolerances | Mapping[str, Any] | str | Path | Iterable[str] | None


def load_tolerances(source: TolerancesSource) -> Tolerances:
    """From a mapping, or from any number of TOML files and `key=value` texts, the last winning."""
    if isinstance(source, Tolerances):
        return source
    source, data = plain(source), dict[str, Any]()
    place = "tolerance"
    for each in source if is_list(source) else [] if source is None else [source]:
        if isinstance(each, Mapping) or (isinstance(each, str) and "=" in each and not os.path.isfile(each)):
            data |= fold_keys(parse_settings(each), place)
        else:
            place = str(each)
            data |= read_toml(typed_path(each))
    check_format(data, place)
    return Tolerances.checked(data | {"format": 1}, place)
