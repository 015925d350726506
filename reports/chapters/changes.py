"""What `balance` proposes: whether the brief is met, what each change does, and how other rulesets trade."""

from dataclasses import replace

import pandas as pd

from analysis.checks.estimates import Estimate, broken, problems_among
from analysis.variants.brief import UNTESTED_TARGETS
from analysis.variants.health import Variant
from analysis.variants.levers import rule_of
from analysis.variants.proposal import Alternative, Effect, Proposal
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
    count = len({rule_of(step["key"]) for step in proposal.changes})
    has_limits = bool(proposal.stated)  # the designer gave a brief

    if unmet:
        _tell_misses(writer, unmet)
        if not count:
            writer.tell("nothing_nearer")
        elif any(alternative.name == "bolder" for alternative in proposal.alternatives):
            writer.tell("cautious")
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
        writer.tell(key, miss=miss, limit=_limit(writer.words, miss))
        tables_missed = [other for other in unmet if other.name == miss.name]
        if len({other.players for other in tables_missed}) > 1:
            writer.tell("missed_at", found=tables_missed)


def _limit(words: Words, miss: Estimate) -> str:
    bound = miss.ceiling if miss.is_too_high else miss.floor
    return words.number(bound, "plain" if miss.name == "mean_rounds" else miss.unit)


def _tell_confirmation(writer: ChapterWriter, proposal: Proposal) -> None:
    """Tells how even the seats are and how long games last under the proposal, and whether it breaks any check."""
    new = list(proposal.new.values())
    words = writer.words
    seats = [check for check in new if check.kind == "seat"]
    if seats:
        gap = max(abs(check.estimate - 1 / check.players) for check in seats)
        lengths = [check for check in Variant("", proposal.after).checks if check.name == "mean_rounds"]
        games = len(proposal.after.reference.run)
        writer.tell("confirmed", games=games, gap=words.number(100 * gap, "points"), lengths=lengths)
    new_problems = broken(proposal.old.values(), new)
    if new_problems:  # only a proposal of an earlier release has any
        writer.tell("breaks", problem=new_problems[0])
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
        rule = rule_of(step["key"])
        rows.append((step["key"], step["old"], step["new"], told.get(rule, ""), without.get(rule, "")))
    writer.keep_table("proposal", pd.DataFrame(rows, columns=["key", "old", "new", "text", "without_it"]))


def _without(words: Words, effects: list[Effect] | None) -> str:
    """Says what would happen if one change were left out of the proposal."""
    if effects is None:
        return "–"
    told = []
    for old, new in effects:
        sentence = words("effect.pair" if new else "effect.alone", old=old, new=new)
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
