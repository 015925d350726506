"""`banquete balance`"""

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from banquete._commands.arguments import (
    Backend,
    Jobs,
    Lang,
    Number,
    Out,
    PlayerSources,
    Reference,
    Rules,
    Scheduler,
    Seats,
    Seed,
    Set,
    TolerancesSource,
)
from sims.errors import whole_number

if TYPE_CHECKING:
    from reports.report import Report


def balance(
    *,
    rules: Rules = "banquete",
    targets: Annotated[TolerancesSource, Parameter(alias="--tolerance", metavar="FILE")] = None,
    changes: Number | None = None,
    reference: Reference = None,
    games: Number = 18_000,
    seed: Seed = 1,
    players: Annotated[PlayerSources | None, Parameter(metavar="P,P,…")] = None,
    seats: Seats = None,
    set: Set = None,
    lang: Lang = "en",
    out: Out = None,
    jobs: Jobs = None,
    backend: Backend = "local",
    scheduler: Scheduler = None,
) -> "Report":
    """Search for the fewest, plainest changes that meet a brief, and write them to balanced.toml.

    Args:
        targets: A TOML file of targets and locks, or KEY=VALUE; may be repeated. Each is a limit.
        changes: The most keys to change.
        games: The games of the printed rules. Every trial plays a fraction of this, and a confirmation as many.
        players: Also say what the changes do to the wins of these players.
    """
    from analysis.checks.tolerances import load_tolerances
    from analysis.levers.brief import Brief, with_locks_checked
    from analysis.variants.balance import Balancing
    from banquete._commands import designs
    from banquete._commands.command_line import command_line
    from banquete._commands.workers import warm_up_for_a_study, workers_for
    from banquete._players import each_once, load_players
    from banquete._run import with_public_run
    from reports.report import ending_with_prototype, report_balance
    from reports.wording import Words
    from sims.files.output import write_json
    from sims.rules.loading import load_ruleset
    from sims.runs.folder import held_for_command, output_folder

    ruleset = load_ruleset(rules, set)
    lang = Words(lang).lang
    tolerances = load_tolerances(targets)
    brief = Brief.of(with_locks_checked(tolerances, ruleset))
    most_keys = math.inf if changes is None else whole_number("changes", changes, 1, 100)
    pool = [] if players is None else each_once(load_players(players))
    design = designs.design_of(ruleset, pool, seats, games, seed, reference)

    command = command_line(
        "balance",
        rules=rules,
        players=pool,
        seats=seats,
        games=games,
        seed=seed,
        changes=changes,
        reference=reference,
        settings=set,
    )
    workers = workers_for(jobs, backend, scheduler)
    identity = {"command": "balance", "seed": design.seed, "ruleset": ruleset.as_data(), "seats": design.counts}
    work = [
        identity,
        tolerances.model_dump(mode="json", exclude_unset=True),
        design.games,
        changes,
        design.reference.described(),
    ]
    folder = output_folder(out, [work, [player.described() for player in pool]], pool)

    with workers, held_for_command(folder, identity):
        warm_up_for_a_study(workers)
        evaluator = designs.evaluator_of(reference, brief.targets, folder, workers)
        design = evaluator.referee.design_for(design)
        if design.standing and design.standing.is_beaten(tolerances):
            return designs.report_of_beaten(design, evaluator, command, folder, lang)

        proposal = Balancing(design, brief, evaluator, most_keys).propose()
        written = proposal.write_rulesets(folder)
        written += evaluator.referee.store_adapted([ruleset, proposal.after.ruleset], folder)
        write_json(folder / "proposal.json", proposal.as_data())
        study = replace(proposal.before, tolerances=tolerances, command=command)
        report = report_balance(study, proposal, folder, lang)
        return with_public_run(ending_with_prototype(report, written[0], lang), written)
