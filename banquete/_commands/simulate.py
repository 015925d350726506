"""`banquete simulate`"""

from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from banquete._commands.arguments import Backend, Jobs, Number, Out, PlayerSources, Rules, Scheduler, Seed, Set
from sims.errors import whole_number

if TYPE_CHECKING:
    from banquete._run import PublicRun


def simulate(
    players: Annotated[PlayerSources, Parameter(metavar="P,P,…")] = "balanced,rusher,gourmet,builder",
    games: Number = 10_000,
    *,
    seed: Seed = 1,
    rules: Rules = "banquete",
    set: Set = None,
    out: Out = None,
    jobs: Jobs = None,
    backend: Backend = "local",
    scheduler: Scheduler = None,
) -> "PublicRun":
    """Play one line-up, with seats rotated on each deal, and store the games.

    Args:
        players: One for each seat: styles, TOML or trained files, or file.py:name, each with any (key=value).
        games: How many games to play.
    """
    from banquete._commands.command_line import command_line
    from banquete._commands.workers import workers_for
    from banquete._players import load_players
    from banquete._run import PublicRun
    from sims.rules.loading import load_ruleset
    from sims.runs.folder import output_folder
    from sims.runs.plan import MAX_GAMES, Plan
    from sims.runs.shards import RunSpec, play_runs

    lineup = load_players(players)
    games = whole_number("games", games, 1, MAX_GAMES)
    plan = Plan.of_lineups(load_ruleset(rules, set), [lineup], seed)
    command = command_line("simulate", players=lineup, games=games, seed=seed, rules=rules, settings=set)
    with workers_for(jobs, backend, scheduler) as workers:
        folder = output_folder(out, [plan.described(), str(games)], lineup)
        (run,) = play_runs([RunSpec(plan, games, folder, command)], workers)
    return PublicRun.of(run.whole())
