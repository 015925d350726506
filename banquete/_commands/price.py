"""`banquete price`"""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from banquete._commands.arguments import (
    Backend,
    Jobs,
    Lang,
    Number,
    Out,
    Reference,
    Rules,
    Scheduler,
    Seats,
    Seed,
    Set,
    Tolerance,
)
from sims.errors import InputError, unknown

if TYPE_CHECKING:
    from reports.report import Report


def price(
    *,
    rules: Rules = "banquete",
    deck: Annotated[str | None, Parameter(metavar="D")] = None,
    seats: Seats = None,
    games: Number = 30_000,
    seed: Seed = 1,
    reference: Reference = None,
    set: Set = None,
    lang: Lang = "en",
    tolerance: Tolerance = None,
    out: Out = None,
    jobs: Jobs = None,
    backend: Backend = "local",
    scheduler: Scheduler = None,
) -> "Report":
    """Give every card a figure against its peers, find what to print on those that are mispriced, and write the list.

    Args:
        deck: Only one deck: restaurants, pigeons, objectives or majority_cards.
        games: As in a study. Every experiment plays a fraction of this.
    """
    from analysis.cards.verdicts import cards_of
    from analysis.checks.tolerances import load_tolerances
    from analysis.levers.brief import with_locks_checked
    from analysis.pricing.price_list import play_the_extended, price_whole_decks
    from banquete._commands import designs
    from banquete._commands.command_line import command_line
    from banquete._commands.workers import warm_up_for_a_study, workers_for
    from banquete._run import with_public_run
    from reports.price_files import with_cells, write_price_files
    from reports.report import ending_with_prototype, report_prices
    from reports.wording import Words
    from sims.rules.loading import cells_of_cards, extended_by, is_shipped, load_ruleset
    from sims.runs.folder import held_for_command, output_folder

    ruleset = load_ruleset(rules, set)
    lang = Words(lang).lang
    tolerances = load_tolerances(tolerance)
    kinds = _kinds_in(deck)
    targets = with_locks_checked(tolerances, ruleset)
    cells = cells_of_cards(rules)
    extended = None if is_shipped(ruleset) else extended_by(rules, set)
    if not cards_of(ruleset, kinds):
        raise InputError(f"--deck {deck}: the ruleset {ruleset.name!r} has no such cards")
    design = replace(designs.design_of(ruleset, (), seats, games, seed, reference), depth="price")

    command = command_line(
        "price", rules=rules, deck=deck, seats=seats, games=games, seed=seed, reference=reference, settings=set
    )
    workers = workers_for(jobs, backend, scheduler)
    identity = {"command": "price", "seed": design.seed, "ruleset": ruleset.as_data(), "seats": design.counts}
    work = [identity, kinds, tolerances.model_dump(mode="json"), design.games, design.reference.described()]
    folder = output_folder(out, work)

    with workers, held_for_command(folder, identity):
        warm_up_for_a_study(workers)
        evaluator = designs.evaluator_of(reference, targets, folder, workers)
        design = evaluator.referee.design_for(design)
        if design.standing and design.standing.is_beaten(tolerances):
            return designs.report_of_beaten(design, evaluator, command, folder, lang)

        priced = price_whole_decks(design, kinds, evaluator)
        priced = replace(priced, extended=play_the_extended(design, extended, evaluator))
        study = replace(priced.first_test, tolerances=tolerances, command=command)
        report = report_prices(study, priced, folder, lang)
        tables = report.chapters["prices"].tables
        tables["price_list"] = with_cells(tables["price_list"], priced, cells)
        written = write_price_files(priced, tables["price_list"], folder)
        confirmation = priced.prices.confirmation
        judged = [ruleset, confirmation.ruleset] if confirmation else [ruleset]
        written += evaluator.referee.store_adapted(judged, folder)
        priced_rules = next(path for path in written if path.suffix == ".toml")
        return with_public_run(ending_with_prototype(report, priced_rules, lang), written)


def _kinds_in(deck: str | None) -> list[str]:
    """Gives the kinds of card in a deck, or in all decks. A deck goes by any name that its sheet may have."""
    from analysis.cards.verdicts import IN_POINTS
    from analysis.checks.estimates import DECKS
    from sims.files.text import loose
    from sims.rules.headings import TITLES

    if deck is None:
        return list(IN_POINTS)
    kinds = [kind for kind in IN_POINTS if loose(str(deck)) in (kind, *TITLES[DECKS[kind]].split())]
    if not kinds:
        raise unknown("deck", deck, [DECKS[kind] for kind in IN_POINTS])
    return kinds
