"""Style files: the heuristic's weights, and optionally networks and a budget for looking ahead.

Nothing here loads Numba.
"""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, InstanceOf

from sims.errors import InputError, quoted, unknown, within
from sims.files.models import Label, Real, Whole, check_format
from sims.files.text import fold, fold_keys
from sims.files.toml import read_toml
from sims.files.values import typed_path
from sims.players.learned import SUFFIX, Learned, read_learned
from sims.players.weights import MAX_WEIGHT, STYLES, Case, Weighted, default_weights, nearest_case
from sims.rules.limits import MAX_EXTENDS
from sims.rules.schema import Ruleset

SHIPPED = {path.stem: path for path in sorted(STYLES.glob("*.toml"))}
NINE_STYLES = (
    "balanced", "rusher", "gourmet", "builder", "objectives", "majorities", "pigeons", "blocker", "squatter",
)  # fmt: skip


def _card_names(given: Any) -> Any:
    return [name.strip() for name in given.split("+")] if isinstance(given, str) else given


class Style(Weighted):
    format: Literal[1] = 1
    name: Label
    uniform: bool = False
    temperature: Annotated[Real, Field(ge=0, le=MAX_WEIGHT)] = 0.1
    budget: Annotated[Whole, Field(ge=0, le=1_000_000)] = 0
    without: Annotated[tuple[Label, ...], BeforeValidator(_card_names)] = ()  # restaurants, rows and pigeons
    when: tuple[Case, ...] = ()
    learned: InstanceOf[Learned] | None = Field(default=None, exclude=True)

    @classmethod
    def of_learned(cls, name: str, learned: Learned) -> "Style":
        when = tuple(Case(**case.model_dump(exclude={"networks", "trainings"})) for case in learned.header.when)
        return cls(name=name, temperature=0, weights=default_weights(), when=when, learned=learned)

    def weights_for(self, ruleset: Ruleset, players: int) -> dict[str, float]:
        """With the nearest case laid over them."""
        nearest = nearest_case(self.when, ruleset, players)
        return default_weights() | self.weights | (nearest.weights if nearest else {})

    def with_values(self, values: dict[str, Any], place: str) -> "Style":
        """`values` are its own keys and weights, side by side."""
        weights = {key.removeprefix("weights."): value for key, value in fold_keys(values, place).items()}
        own = {key: weights.pop(key) for key in ("name", "temperature", "budget", "without") if key in weights}
        return _laid_over(self, Style.checked(own | {"weights": weights}, place))


def load_style(source: str | Path, folder: Path = Path(), chain: tuple[Path, ...] = ()) -> Style:
    path = _find(source, folder)
    if path.resolve() in chain or len(chain) > MAX_EXTENDS:
        raise InputError(f"{path}: a loop of extends, or more than {MAX_EXTENDS} files that extend one another")
    name = path.stem[:60].encode(errors="replace").decode()
    if path.suffix.lower() == SUFFIX:
        return Style.of_learned(Style.checked({"name": name}, str(path)).name, read_learned(path))
    data: dict[str, Any] = read_toml(path)
    check_format(data, str(path))
    if "function" in data:
        use = f"mine.py:{data['function']}(parameters={path.name})"
        raise InputError(f"{path} holds the parameters of a vectorised player, so name that too, as in {use}")
    parent = data.pop("extends", None)
    if not isinstance(parent, str | None):
        raise InputError(f"{path}: extends: should be a style's name or path, not {quoted(parent)}")
    own = Style.checked({"name": name} | data | {"format": 1}, str(path))
    if parent is None:
        return own.model_copy(update={"weights": default_weights() | own.weights})
    with within(f"{path}: extends"):
        base = load_style(parent, path.parent, (*chain, path.resolve()))
    return _laid_over(base, own)


def _laid_over(base: Style, own: Style) -> Style:
    """A weight that `own` sets wins over the cases that it inherits. It goes without the cards of both."""
    replaced = {(case.players, case.build_for) for case in own.when}
    inherited = [
        case.model_copy(update={"weights": case.weights | own.weights})
        for case in base.when
        if (case.players, case.build_for) not in replaced
    ]
    given = {key: getattr(own, key) for key in own.model_fields_set}
    joined = {
        "weights": base.weights | own.weights,
        "without": tuple(dict.fromkeys(base.without + own.without)),
        "when": (*own.when, *inherited),
    }
    return base.model_copy(update=given | joined)


def summary(name: str) -> str:
    """A shipped style's opening comment."""
    return SHIPPED[name].read_text(encoding="utf-8").splitlines()[0].lstrip("# ")


def _find(source: str | Path, folder: Path) -> Path:
    if isinstance(source, str) and fold(source) in SHIPPED:
        return SHIPPED[fold(source)]
    text = str(source).strip().replace("\\", "/")
    if text.lower().endswith(".py"):
        raise InputError(f"{text}: name the function too, as in {Path(text).name}:my_player")
    if "." not in text and "/" not in text:
        raise unknown("player", source, SHIPPED)
    return typed_path(source, folder)
