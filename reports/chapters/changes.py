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
        writer.keep_table("trials", trials.assign(figure=[each["figure"]["estimate"] for each in proposal.trials]))

    if not proposal.after.passes_verdicts:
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
        writer.section.answer += [_alternative(writer, proposal, each) for each in proposal.alternatives]
    _print_before_and_after(writer, proposal)


def _print_before_and_after(writer: ChapterWriter, proposal: Proposal) -> None:
    writer.ask("before_and_after")
    writer.tell("before_and_after" if proposal.changes else "as_printed")
    variants = [Variant(writer.words("column.as_printed"), proposal.before)]
    variants += [Variant(writer.words("column.proposed"), proposal.after)] if proposal.changes else []
    variants += [Variant(writer.words(f"column.{each.name}"), each.evaluation.study) for each in proposal.alternatives]
    print_scorecard(writer, variants)


def _tell_outcome(writer: ChapterWriter, proposal: Proposal) -> None:
    """What the brief misses comes first."""
    if not proposal.after.passes_verdicts:
        writer.tell("unconfirmed")
        return
    words = writer.words
    new = list(proposal.new.values())
    unmet = proposal.brief.unmet(new)
    count = len({rule_of(step["key"]) for step in proposal.changes})
    if unmet:
        writer.tell("brief_missed" if any(each.verdict == "problem" for each in unmet) else "brief_may_be_missed")
        worst = {each.name: each for each in reversed(unmet)}
        for each in sorted(worst.values(), key=lambda each: -each.severity)[:_MOST_SHOWN]:
            tables_missed = [other for other in unmet if other.name == each.name]
            writer.tell("too_high" if each.is_too_high else "too_low", miss=each, limit=_limit(words, each))
            if len({other.players for other in tables_missed}) > 1:
                writer.tell("missed_at", found=tables_missed)
        is_cautious = any(each.name == "bolder" for each in proposal.alternatives)
        writer.tell("cautious" if is_cautious and count else "nearest" if count else "nothing_nearer")
    elif count:
        writer.tell("brief_met" if proposal.stated else "changes", count=count)
        if any(proposal.brief.is_limit(each) and not each.card and each.verdict == "inconclusive" for each in new):
            writer.tell("near_a_limit")
    elif problems_among(new):
        writer.tell("brief_met_already" if proposal.stated else "nothing_helps")
    else:
        writer.tell("no_change_needed")
    if count:
        _tell_confirmation(writer, proposal)
    if proposal.after.tolerances.model_fields_set & UNTESTED_TARGETS:
        writer.tell("routes_untested")


def _limit(words: Words, miss: Estimate) -> str:
    bound = miss.ceiling if miss.is_too_high else miss.floor
    return words.number(bound, "plain" if miss.name == "mean_rounds" else miss.unit)


def _tell_confirmation(writer: ChapterWriter, proposal: Proposal) -> None:
    new = list(proposal.new.values())
    words = writer.words
    seats = [each for each in new if each.kind == "seat"]
    if seats:
        gap = max(abs(each.estimate - 1 / each.players) for each in seats)
        lengths = [each for each in Variant("", proposal.after).checks if each.name == "mean_rounds"]
        games = len(proposal.after.reference.run)
        writer.tell("confirmed", games=games, gap=words.number(100 * gap, "points"), lengths=lengths)
    new_problems = broken(proposal.old.values(), new)
    if new_problems:  # only a proposal of an earlier release has any
        writer.tell("breaks", problem=new_problems[0])
    else:
        writer.tell("breaks_nothing")


def _list_changes(writer: ChapterWriter, proposal: Proposal) -> None:
    words = writer.words
    told = instructions(words, proposal.before.ruleset, proposal.after.ruleset)
    without = {rule: _without(words, proposal.effects.get(rule)) for rule in told}
    ordered = sorted(told, key=lambda rule: (not rule.startswith("rules."), "." in rule))
    table = tables.titled(
        words, "proposal", ["change", "without_it"], [[told[rule], without[rule]] for rule in ordered], 2
    )
    writer.print_table(replace(table, in_place=True))
    rows = [
        (step["key"], step["old"], step["new"], told.get(rule := rule_of(step["key"]), ""), without.get(rule, ""))
        for step in proposal.changes
    ]
    writer.keep_table("proposal", pd.DataFrame(rows, columns=["key", "old", "new", "text", "without_it"]))


def _without(words: Words, effects: list[Effect] | None) -> str:
    if effects is None:
        return "–"
    told = [(old.players, words("effect.pair" if new else "effect.alone", old=old, new=new)) for old, new in effects]
    return " ".join(words.by_table(told)) or words("effect.none")


def _alternative(writer: ChapterWriter, proposal: Proposal, alternative: Alternative) -> str:
    words = writer.words
    own, usual = (
        instructions(words, proposal.before.ruleset, each.ruleset)
        for each in (alternative.evaluation.study, proposal.after)
    )
    of_cards = [rule for rule in own if "." in rule and not rule.startswith("rules.") and own[rule] == usual.get(rule)]
    sentences = [words(f"tell.{alternative.name}", file=alternative.file_name)]
    sentences += [text for rule, text in own.items() if rule not in of_cards]
    if of_cards:
        sentences.append(words("tell.same_cards"))
    for each in broken(proposal.old.values(), Variant("", alternative.evaluation.study).checks)[:1]:
        sentences.append(words("tell.breaks", problem=each))
    return " ".join(sentences)


def _tell_players(writer: ChapterWriter, proposal: Proposal) -> None:
    for figures in proposal.players_changes():
        writer.ask("your_players")
        moved = [each for each in writer.record(figures, "change").findings if each.moved]
        writer.show(sorted(moved, key=lambda each: -abs(each.estimate))[:_MOST_SHOWN])
        if not moved:
            writer.tell("players_stay")
