"""What `balance` proposes: whether the brief is met, what each change does, and how other rulesets trade."""

from dataclasses import replace

import pandas as pd

from analysis.checks.estimates import Estimate, Play, broken, problems_among
from analysis.levers.brief import UNTESTED_TARGETS
from analysis.levers.moves import ALL_OBJECTIVES, rule_of
from analysis.variants.health import Variant
from analysis.variants.proposal import Alternative, Effect, Proposal
from reports.chapter import PrintedTable
from reports.wording import Words
from reports.writing import tables
from reports.writing.instructions import instructions
from reports.writing.problems import groups_of, summary
from reports.writing.variants import print_scorecard
from reports.writing.writer import ChapterWriter

_MOST_SHOWN = 3


def write(writer: ChapterWriter, proposal: Proposal | None = None) -> None:
    writer.ask("which_changes")
    proposal = proposal or Proposal.of_study(writer.study)
    if not proposal:
        writer.remark("needs_full_study")
        return
    _tell_outcome(writer, proposal)
    _list_changes(writer, proposal)
    _print_targets(writer, proposal)
    if proposal.trials:
        trials = pd.json_normalize(proposal.trials, max_level=0)
        figures = [trial["figure"]["estimate"] for trial in proposal.trials]
        writer.keep_table("trials", trials.assign(figure=figures))

    if not proposal.after.can_give_verdicts:
        _print_before_and_after(writer, proposal)
        return

    writer.ask("problems_left")
    words = Words(writer.words.lang, proposal.after.ruleset, writer.words.play, writer.words.counts)
    left = writer.include(problems_among(proposal.new.values()), "left_", words)
    writer.tell("problems_left" if left else "no_problem_left")
    writer.section.steps += [summary(group, words) for group in groups_of(left)]
    _tell_players(writer, proposal)

    if proposal.alternatives:
        writer.ask("alternatives")
        writer.section.answer += [_alternative(writer, proposal, alternative) for alternative in proposal.alternatives]
    _print_before_and_after(writer, proposal)


def _print_before_and_after(writer: ChapterWriter, proposal: Proposal) -> None:
    writer.ask("before_and_after")
    writer.tell("before_and_after" if proposal.changes else "as_printed")
    variants = [Variant(writer.words("column.as_printed"), proposal.before)]
    if proposal.changes:
        variants.append(Variant(writer.words("column.proposed"), proposal.after))
    for alternative in proposal.alternatives:
        label = writer.words(f"column.{alternative.name}")
        variants.append(Variant(label, alternative.evaluation.study))
    print_scorecard(writer, variants)


def _tell_outcome(writer: ChapterWriter, proposal: Proposal) -> None:
    """Tells whether the proposal meets the brief, starting with any limits that it misses."""
    if not proposal.after.can_give_verdicts:
        writer.tell("unconfirmed")
        return
    new = list(proposal.new.values())
    unmet = proposal.brief.unmet(new)
    count = len(instructions(writer.words, proposal.before.ruleset, proposal.after.ruleset))
    has_limits = bool(proposal.stated)  # the designer gave a brief

    if unmet:
        _tell_misses(writer, unmet)
        if not count:
            writer.tell("nothing_nearer")
        else:
            writer.tell("nearest")
    elif count:
        writer.tell("brief_met" if has_limits else "changes", count=count)
        limits = (check for check in new if proposal.brief.is_limit(check) and not check.card)
        if any(limit.verdict == "inconclusive" for limit in limits):
            writer.tell("near_a_limit")
    elif problems_among(new):
        writer.tell("brief_met_already" if has_limits else "nothing_helps")
    else:
        writer.tell("no_change_needed")
    if count:
        _tell_confirmation(writer, proposal)
    targets_given = proposal.after.tolerances.model_fields_set
    if targets_given & UNTESTED_TARGETS:
        writer.tell("routes_untested")


def _tell_misses(writer: ChapterWriter, unmet: list[Estimate]) -> None:
    """Tells the limits that are missed by the widest margins, and the table sizes that miss them."""
    is_certain = any(miss.verdict == "problem" for miss in unmet)
    writer.tell("brief_missed" if is_certain else "brief_may_be_missed")

    worst_by_name = {miss.name: miss for miss in reversed(unmet)}
    for miss in sorted(worst_by_name.values(), key=lambda miss: -miss.severity)[:_MOST_SHOWN]:
        key = "too_high" if miss.is_too_high else "too_low"
        if writer.words.figure(miss) == writer.words.limit(miss):  # it takes another digit to show the miss
            miss = replace(miss, low=miss.estimate, high=miss.estimate)
        writer.tell(key, miss=miss, limit=writer.words.limit(miss))
        tables_missed = [other for other in unmet if other.name == miss.name]
        if len({other.players for other in tables_missed}) > 1:
            writer.tell("missed_at", found=tables_missed)


def _tell_confirmation(writer: ChapterWriter, proposal: Proposal) -> None:
    """Tells how even the seats are and how long games last under the proposal, and whether it breaks any check."""
    new = list(proposal.new.values())
    words = writer.words
    seats = [check for check in new if check.kind == "seat"]
    if seats:
        gap = max(abs(check.estimate - 1 / check.players) for check in seats)
        lengths = [check for check in Variant("", proposal.after).checks if check.name == "mean_rounds"]
        games = len(proposal.after.reference.run)
        key = "confirmed_by_both" if any(check.play == "middling" for check in seats) else "confirmed"
        writer.tell(key, games=games, gap=words.number(100 * gap, "points"), lengths=lengths)
    new_problems = broken(proposal.old.values(), new)
    if new_problems:
        writer.tell("breaks_for_a_limit" if proposal.stated else "breaks", problem=new_problems[0])
    else:
        writer.tell("breaks_nothing")


def _list_changes(writer: ChapterWriter, proposal: Proposal) -> None:
    """Prints each proposed change as an instruction, beside what happens without it, and keeps a table by key."""
    words = writer.words
    told = instructions(words, proposal.before.ruleset, proposal.after.ruleset)
    without = {rule: _without(words, proposal.effects.get(rule)) for rule in told}
    # General rules come first, then numbers by table size, and then cards.
    ordered = sorted(told, key=lambda rule: (not rule.startswith("rules."), "." in rule))
    printed_rows = [[told[rule], without[rule]] for rule in ordered]
    table = tables.titled(words, "proposal", ["change", "without_it"], printed_rows, 2)
    writer.print_table(replace(table, in_place=True))

    rows = []
    for step in proposal.changes:
        rule = rule_of(step["key"]) if rule_of(step["key"]) in told else ALL_OBJECTIVES
        rows.append((step["key"], step["old"], step["new"], told.get(rule, ""), without.get(rule, "")))
    writer.keep_table("proposal", pd.DataFrame(rows, columns=["key", "old", "new", "text", "without_it"]))


def _print_targets(writer: ChapterWriter, proposal: Proposal) -> None:
    """Prints each stated target and the seats, before and after, at each table size. Of seats, it takes the worst."""
    words = writer.words
    brief = proposal.brief
    worst: dict[tuple[str, Play], dict[int, list[Estimate]]] = {}
    for figure in proposal.new.values():
        if (brief.is_limit(figure) or figure.kind == "seat") and not figure.card and figure.id in proposal.old:
            what = words("column.furthest_seat") if figure.kind == "seat" else words.format_field(figure, "what")
            worst.setdefault((what, figure.play), {}).setdefault(figure.players, []).append(figure)

    rows = []
    for (what, play), by_table in worst.items():
        cells = []
        for count in writer.study.counts:
            after = by_table.get(count, [])
            sides = [[proposal.old[figure.id] for figure in after], after]
            shown = [max(side, key=lambda figure: figure.severity) for side in sides if side]
            cells.append(" → ".join(map(words.figure, shown if proposal.changes else shown[:1])) or "–")
            writer.include(shown[1:], "proposed_", words, is_verdict=False)
        rows.append([what[:1].upper() + what[1:], words.who(play), *cells])
    header = [words("column.figure"), words("column.among"), *(words.name("players", n) for n in writer.study.counts)]
    caption = words("caption.targets" if proposal.changes else "caption.targets_as_printed")
    writer.print_table(PrintedTable(caption, header, rows, 2, in_place=True))


def _without(words: Words, effects: list[Effect] | None) -> str:
    """Says what would happen if one change were left out of the proposal."""
    if effects is None:
        return "–"
    told = []
    for old, new in effects:
        sentence = words("effect.pair" if new else "effect.alone", old=old, new=new)
        if old.kind == "race" and not new:
            sentence = words("effect.race", old=old)
        elif old.play == "middling":
            sentence += words("effect.among_middling")
        told.append((old.players, sentence))
    return " ".join(words.by_table(told)) or words("effect.none")


def _alternative(writer: ChapterWriter, proposal: Proposal, alternative: Alternative) -> str:
    """Describes an alternative's changes, less the card changes that it shares with the proposal."""
    words = writer.words
    study = alternative.evaluation.study
    changes = instructions(words, proposal.before.ruleset, study.ruleset)
    proposed = instructions(words, proposal.before.ruleset, proposal.after.ruleset)

    sentences = [words(f"tell.{alternative.name}", file=alternative.file_name)]
    shares_cards = False
    for rule, text in changes.items():
        is_of_card = "." in rule and not rule.startswith("rules.")
        if is_of_card and text == proposed.get(rule):
            shares_cards = True
        else:
            sentences.append(text)
    if shares_cards:
        sentences.append(words("tell.same_cards"))

    new_problems = broken(proposal.old.values(), Variant("", study).checks)
    if new_problems:
        sentences.append(words("tell.breaks", problem=new_problems[0]))
    return " ".join(sentences)


def _tell_players(writer: ChapterWriter, proposal: Proposal) -> None:
    """Tells what the proposal does to the wins of the players that the user named."""
    for figures in proposal.players_changes():
        writer.ask("your_players")
        moved = [finding for finding in writer.record(figures, "change").findings if finding.moved]
        writer.show(sorted(moved, key=lambda finding: -abs(finding.estimate))[:_MOST_SHOWN])
        if not moved:
            writer.tell("players_stay")
