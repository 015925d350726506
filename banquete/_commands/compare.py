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

_GAMES = 30_000  # the very games of a default study's strong play, so that the two agree


def compare(
    before: Contender = "banquete",
    after: Contender | None = None,
    *more: Contender,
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
    """Play any number of drafts, or two players, on the same deals. Say what moved, and which draft is healthiest.

    Args:
        before: A ruleset or a player.
        after: Another. For rulesets, --set may give the second one instead.
        more: Further rulesets. --set changes every one but the first.
        games: The games of each: 30,000, or with --precision at most 2,000,000.
        precision: Play until every share is known this closely, such as 0.01.
        other_deals: Give each deals of its own.
        rules: The ruleset, when comparing players.
    """
    from analysis.checks.tolerances import load_tolerances
    from analysis.variants.compare import play_comparisons
    from analysis.variants.health import evaluate_drafts, told_in_full
    from banquete._commands.command_line import command_line
    from banquete._commands.contenders import (
        is_player,
        labels_of,
        plans_for_players,
        plans_for_rulesets,
        with_own_references,
    )
    from banquete._commands.designs import evaluator_of, named_reference
    from banquete._commands.workers import workers_for
    from banquete._players import load_players
    from banquete._run import with_public_run
    from reports.report import report_comparison
    from reports.wording import Words
    from sims.files.values import plain
    from sims.rules.keys import parse_settings
    from sims.rules.loading import load_ruleset
    from sims.runs.folder import digest, held_for_command, output_folder
    from sims.runs.plan import MAX_GAMES, derived_seed

    precision = plain(precision)
    settings = parse_settings(set)
    if precision is not None and not (isinstance(precision, int | float) and 0 < precision < 1):
        raise InputError(f"precision is a share between 0 and 1, such as 0.01, not {quoted(precision)}")
    if games is None:
        games = 2_000_000 if precision else _GAMES
    games = whole_number("games", games, 1, MAX_GAMES)
    lang = Words(lang).lang
    tolerances = load_tolerances(tolerance)
    named = None if players is None else load_players(players)

    if is_player(before):
        if after is None or more or not is_player(after):
            raise InputError("compare takes rulesets or two players, and the first of these is a player")
        if reference is not None:
            raise InputError("--reference is for comparing rulesets; --players names the rivals of two players")
        ruleset = load_ruleset("banquete" if rules is None else rules, settings)
        plans = plans_for_players((before, after), ruleset, named, seats, seed)
    else:
        if after is None and not settings:
            raise InputError("compare needs a second ruleset, or a change such as --set rules.hand_limit=8")
        if rules is not None:
            raise InputError("--rules is for comparing two players; rulesets are given as arguments")
        ruleset = load_ruleset(before)
        second = ruleset if after is None else after
        rulesets = [ruleset, *(load_ruleset(source, settings) for source in (second, *more))]
        every_count = sorted({count for draft in rulesets for count in draft.player_counts})
        played_counts = every_count if seats is None and not named else seats
        plans = plans_for_rulesets(rulesets, named, reference, played_counts, seed)
    is_strong = not named and not is_player(before)
    if other_deals:
        for index, plan in enumerate(plans[1:]):
            plans[index + 1] = replace(plan, seed=derived_seed(seed, 4 + 100 * index))

    command = command_line(
        "compare",
        before,
        after,
        *more,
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

    # The folder is named after the first two, so that a further draft finds their games.
    identity = {"command": "compare", "arms": [digest(plan.described()) for plan in plans[:2]]}
    described_reference = None if reference is None else named_reference(reference).described()
    work = [identity, games, precision, described_reference]
    folder = output_folder(out, work, plans[0].players + plans[1].players)

    with workers, held_for_command(folder, identity):
        evaluator = evaluator_of(reference, tolerances, folder, workers)
        if is_strong:
            plans = with_own_references(plans, evaluator.referee)
        comparisons = play_comparisons(plans, games, precision, folder, workers)

        runs = [comparisons[0].before, *(comparison.after for comparison in comparisons)]
        labels = labels_of([before, after, *more], bool(settings), Words(lang))
        variants = evaluate_drafts(labels, runs, is_strong, plans[0].seed, evaluator)
        variants[told_in_full(variants)].price_cards(evaluator)

        report = report_comparison(variants, comparisons, precision, command, folder, lang)
        adapted = evaluator.referee.store_adapted([plan.ruleset for plan in plans], folder)
        return with_public_run(report, adapted)
