"""`banquete compare`"""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from banquete._commands.arguments import (
    Backend,
    Contender,
    Jobs,
    Lang,
    Number,
    Out,
    Players,
    Reference,
    RulesSource,
    Scheduler,
    Seats,
    Seed,
    Set,
    Tolerance,
)
from sims.errors import InputError, quoted, whole_number

if TYPE_CHECKING:
    from reports.report import Report

_MOST_GAMES_FOR_CARDS = 60_000  # as in a study


def compare(
    before: Contender = "banquete",
    after: Contender | None = None,
    *,
    players: Players = None,
    reference: Reference = None,
    games: Number | None = None,
    precision: Annotated[float | None, Parameter(metavar="SHARE")] = None,
    other_deals: bool = False,
    seed: Seed = 1,
    rules: Annotated[RulesSource | None, Parameter(metavar="R")] = None,
    seats: Seats = None,
    set: Set = None,
    lang: Lang = "en",
    tolerance: Tolerance = None,
    out: Out = None,
    jobs: Jobs = None,
    backend: Backend = "local",
    scheduler: Scheduler = None,
) -> "Report":
    """Play two rulesets, or two players, on the same deals, and say what moved.

    Args:
        before: A ruleset or a player.
        after: Another. For rulesets, --set may give the second one instead.
        games: The games of each: 20,000, or with --precision at most 2,000,000.
        precision: Play until every share is known this closely, such as 0.01.
        other_deals: Give the second one deals of its own.
        rules: The ruleset, when comparing players.
    """
    from analysis.checks.tolerances import load_tolerances
    from analysis.experiments.design import Design
    from analysis.experiments.store import RunStore
    from analysis.experiments.study import Study
    from analysis.pricing.price_list import price_changed_cards
    from analysis.variants.compare import play_comparison
    from banquete._commands.command_line import command_line
    from banquete._commands.contenders import is_player, plans_for_players, plans_for_rulesets
    from banquete._commands.workers import workers_for
    from banquete._players import load_players
    from banquete._run import with_public_run
    from reports.report import report_comparison
    from reports.wording import Words
    from sims.files.values import plain
    from sims.rules.keys import parse_settings
    from sims.rules.loading import load_ruleset
    from sims.runs.folder import digest, held_for_command, output_folder
    from sims.runs.layout import EXPERIMENTS
    from sims.runs.plan import MAX_GAMES, derived_seed

    precision, settings = plain(precision), parse_settings(set)
    if precision is not None and not (isinstance(precision, int | float) and 0 < precision < 1):
        raise InputError(f"precision is a share between 0 and 1, such as 0.01, not {quoted(precision)}")
    if games is None:
        games = 2_000_000 if precision else 20_000
    games, lang, tolerances = whole_number("games", games, 1, MAX_GAMES), Words(lang).lang, load_tolerances(tolerance)
    named = None if players is None else load_players(players)

    if is_player(before):
        if after is None or not is_player(after):
            raise InputError("compare takes two rulesets or two players, and the first of these is a player")
        if reference is not None:
            raise InputError("--reference is for comparing two rulesets; --players names the rivals of two players")
        ruleset = load_ruleset("banquete" if rules is None else rules, settings)
        first, second = plans_for_players((before, after), ruleset, named, seats, seed)
        strong = None
    else:
        if after is None and not settings:
            raise InputError("compare needs a second ruleset, or a change such as --set rules.hand_limit=8")
        if rules is not None:
            raise InputError("--rules is for comparing two players; two rulesets are given as arguments")
        ruleset = load_ruleset(before)
        rulesets = [ruleset, load_ruleset(ruleset if after is None else after, settings)]
        (first, second), strong = plans_for_rulesets(rulesets, named, reference, seats, seed)
    if other_deals:
        second = replace(second, seed=derived_seed(seed, 4))

    command = command_line(
        "compare",
        before,
        after,
        rules=rules,
        players=named,
        reference=reference,
        seats=seats,
        games=games,
        seed=seed,
        precision=precision,
        other_deals=other_deals,
        settings=settings,
    )
    workers = workers_for(jobs, backend, scheduler)
    identity = {"command": "compare", "arms": [digest(first.described()), digest(second.described())]}
    folder = output_folder(
        out, [identity, games, precision, strong and strong.described()], first.players + second.players
    )
    with workers, held_for_command(folder, identity):
        comparison = play_comparison([first, second], games, precision, folder, workers)
        store, played = RunStore(folder / EXPERIMENTS, workers), len(comparison.after.run)
        design = Design(second.ruleset, (), second.counts, min(played, _MOST_GAMES_FOR_CARDS), first.seed)
        design = replace(design, reference=strong or design.reference)
        cards = price_changed_cards(first.ruleset, design, tolerances, store)
        study = Study(store, tolerances, own_run=comparison.after, command=command)
        return with_public_run(report_comparison(study, comparison, precision, cards, folder, lang))
