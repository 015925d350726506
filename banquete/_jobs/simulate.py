"""`simulate`: one line-up's games on disk. It imports no analysis, so that a short run starts quickly."""

from pathlib import Path

from banquete._jobs.command_line import command_line
from banquete._players import PlayerSources, load_players
from banquete._run import Run
from sims.errors import whole_number
from sims.rules.keys import Settings
from sims.rules.loading import RulesSource, load_ruleset
from sims.runs.folder import output_folder
from sims.runs.plan import MAX_GAMES, Plan
from sims.runs.shards import RunSpec, play_runs
from sims.runs.workers import Workers


def simulate(
    players: PlayerSources, games: int, workers: Workers, *,
    seed: int, rules: RulesSource, settings: Settings, out: str | Path | None,
) -> Run:  # fmt: skip
    lineup, games = load_players(players), whole_number("games", games, 1, MAX_GAMES)
    plan = Plan.of_lineups(load_ruleset(rules, settings), [lineup], seed)
    command = command_line("simulate", players=lineup, games=games, seed=seed, rules=rules, settings=settings)
    with workers:
        spec = RunSpec(plan, games, output_folder(out, [plan.described(), str(games)]), command)
        return Run.of(*play_runs([spec], workers))
