"""From the rulesets or players that `compare` and `sweep` are given to a plan for each."""

from dataclasses import replace
from pathlib import Path

from analysis.experiments.comparison import CANDIDATE
from analysis.experiments.design import Design
from analysis.reference.referee import Referee
from banquete._commands.designs import design_of
from banquete._players import PlayerSource, load_player, load_players
from reports.wording import Words
from sims.errors import InputError
from sims.files.text import fold
from sims.files.toml import read_toml
from sims.files.values import typed_path
from sims.players.learned import SUFFIX
from sims.players.parameters import without_parameters
from sims.players.player import Player
from sims.players.style import SHIPPED
from sims.rules.schema import Ruleset
from sims.runs.plan import Plan, counts_or_largest, player_counts

Seats = int | str | list[int] | None
_STYLE_KEYS = {"weights", "temperature", "budget", "uniform", "when", "without"}


def plans_for_rulesets(
    rulesets: list[Ruleset], players: list[Player] | None, reference: str | Path | None, seats: Seats, seed: int
) -> list[Plan]:
    """Gives a plan for each ruleset, all on the same deals.

    Unless players are named, the reference plays every seat, as yet unchallenged.
    A draft skips the deals of any table size that it lacks.
    """
    counts = _counts_of_any(rulesets, seats)
    if players and not counts:
        return [Plan.of_players(ruleset, players, [], seed) for ruleset in rulesets]
    counts = counts or rulesets[0].player_counts[-1:]
    if not any(all(count in ruleset.player_counts for ruleset in rulesets) for count in counts):
        raise InputError("these drafts have no player count in common, so they cannot be compared")

    plans = []
    for ruleset in rulesets:
        its_counts = [count for count in counts if count in ruleset.player_counts]
        if players:
            plan = Plan.of_players(ruleset, players, its_counts, seed)
        else:
            plan = design_of(ruleset, (), its_counts, 1, seed, reference).strong
        tables = dict(zip(its_counts, plan.tables))
        plans.append(replace(plan, tables=tuple(tables.get(count, ()) for count in counts)))
    return plans


def _counts_of_any(rulesets: list[Ruleset], seats: Seats) -> list[int]:
    """Gives the player counts that `seats` names, and refuses one that no draft has."""
    every_table = {count: table for ruleset in rulesets for count, table in ruleset.players.items()}
    return player_counts(rulesets[0].model_copy(update={"players": every_table}), seats)


def with_own_references(plans: list[Plan], referee: Referee) -> list[Plan]:
    """Gives the plans with each draft played by the reference that was shown to play it well."""
    designs = [referee.design_for(Design(plan.ruleset, (), plan.counts, 1, plan.seed)) for plan in plans]
    return [replace(plan, players=(design.reference,)) for plan, design in zip(plans, designs)]


def plans_for_players(
    pair: tuple[PlayerSource, PlayerSource], ruleset: Ruleset, rivals: list[Player] | None, seats: Seats, seed: int
) -> list[Plan]:
    """Gives a plan for each of two players, in the same seats among the same rivals (by default `balanced`)."""
    counts = counts_or_largest(ruleset, seats)
    tables = [rivals] if rivals else [load_players(["balanced"] * (count - 1)) for count in counts]
    if any(rival.name == CANDIDATE for table in tables for rival in table):
        raise InputError(f"{CANDIDATE!r} names the player under comparison, so a rival needs another name")
    candidates = [replace(load_player(source), name=CANDIDATE) for source in pair]
    return [Plan.of_lineups(ruleset, [[candidate, *table] for table in tables], seed) for candidate in candidates]


def labels_of(sources: list[object], is_set: bool, words: Words) -> list[str]:
    """Names each draft after its file. With `is_set`, every one but the first was changed by --set."""
    sources = [sources[0] if source is None else source for source in sources]
    names = [_name_of(source) or words("report.draft", number=number) for number, source in enumerate(sources, 1)]
    if is_set:
        names[1:] = [words("report.modified", rules=name) for name in names[1:]]
    return [name if names.count(name) == 1 else f"{name} ({number})" for number, name in enumerate(names, 1)]


def _name_of(source: object) -> str:
    if isinstance(source, Ruleset):
        return source.name
    return Path(source).name if isinstance(source, str | Path) else ""


def is_player(source: object) -> bool:
    """Returns whether an argument of `compare` is a player, and not a ruleset."""
    if not isinstance(source, str | Path):
        return callable(source) or isinstance(source, Player)
    name = without_parameters(str(source))[0]
    if fold(name) in SHIPPED or ".py:" in name or name.lower().endswith(SUFFIX):
        return True
    data = read_toml(typed_path(name)) if name.lower().endswith(".toml") else {}
    parent = str(data.get("extends"))
    return bool(_STYLE_KEYS & data.keys()) or fold(parent) in SHIPPED or parent.lower().endswith(SUFFIX)
