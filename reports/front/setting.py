"""What a reader should know of the rules and the players behind a report."""

from analysis.experiments.study import Study
from analysis.playtests.fit import BOTS
from analysis.study.conditions import SEARCHING
from reports.chapter import PrintedTable
from reports.wording import Words
from reports.wording.cards import unholdable_cards
from reports.writing.instructions import instructions
from reports.writing.tables import titled
from sims.rules.loading import SHIPPED, nearest_shipped, shipped_ruleset
from sims.rules.schema import Ruleset

_MOST_CHANGES = 6


def rules_name(ruleset: Ruleset, words: Words) -> str:
    is_modified = ruleset.name in SHIPPED and ruleset != shipped_ruleset(ruleset.name)
    return words("report.modified", rules=ruleset.name) if is_modified else ruleset.name


def some_changes(before: Ruleset, after: Ruleset, words: Words) -> list[str]:
    """Spells out the first few changes between two rulesets, and counts the rest."""
    changes = list(instructions(words, before, after).values())
    if len(changes) > _MOST_CHANGES:
        changes[_MOST_CHANGES:] = [words("report.more_changes", count=len(changes) - _MOST_CHANGES)]
    return changes


def about_rules(ruleset: Ruleset, words: Words) -> list[str]:
    """Returns sentences on how a variant differs from the nearest shipped ruleset, or a shipped one from the box."""
    base = nearest_shipped(ruleset)
    box = shipped_ruleset("published").rules
    changes = some_changes(shipped_ruleset(base), ruleset, words)
    if changes:
        return [words("report.variant", rules=base), *changes, *unholdable_cards(words, ruleset)]
    sentences = [words(f"report.rules_{base}")]
    others = []
    for key, value in ruleset.rules:
        in_the_box = getattr(box, key)
        for message in (f"switch.{key}", f"switch.{key}_{value}"):
            if value != in_the_box and words.has(message):
                others.append(words(message, count=value, box=in_the_box))
    if others:
        sentences.append(words("report.unlike_the_box", switches="; ".join(others)))
    return sentences


def reference_name(study: Study, words: Words) -> str:
    return words("common.quoted", name=words.name("player", study.reference.run.players[0]))


def about_players(study: Study, words: Words) -> list[str]:
    """Returns sentences on whose games the verdicts rest on, and a last one about people's games."""
    if not study.can_give_verdicts:
        sentences = [words("report.strong_was_beaten", reference=reference_name(study, words))]
    elif study.has_strong_play:
        games = len(study.reference.run)
        reference = reference_name(study, words)
        sentences = [words("report.strong_judges", games=games, reference=reference)]
    else:
        players = words.listed(words.name("player", name) for name in study.main.run.players)
        sentences = [words("report.own_players", players=players)]
    return [*sentences, about_people(study, words)]


def about_people(study: Study, words: Words) -> str:
    return words("report.people_cited" if BOTS.arms(study) else "report.no_people")


def players_table(study: Study, words: Words) -> PrintedTable:
    runs = [study.styles.run, study.reference.run]
    for experiment in (SEARCHING, BOTS):
        runs += [arm.run for arm in experiment.arms(study).values()]
    sources = {player["name"]: player["source"] for run in runs for player in run.manifest["players"]}

    rows = []
    for name, source in sources.items():
        description = words(f"style.{source}") if words.has(f"style.{source}") else source
        rows.append([words.name("player", name), description])

    return titled(words, "players", ["player", "how_it_plays"], rows, 2)
