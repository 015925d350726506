"""Is the game a race for a few restaurants?"""

from analysis.cards.races import RACES, race_bans, race_figures
from analysis.checks.estimates import worst_at_each_table
from analysis.measures.races import copies_of, restaurant_sets
from reports.findings import Findings
from reports.writing.writer import ChapterWriter


def write(writer: ChapterWriter) -> None:
    study = writer.study
    writer.ask("race")
    found = writer.look_up(race_figures(study)).findings
    scarcest = worst_at_each_table(found).values()
    writer.section.aside = not found.problems
    writer.chapter.findings += [*found.problems, *scarcest]

    bans = writer.record(race_bans(study)) if RACES.arms(study) else None
    for problem in {problem.about: problem for problem in reversed(found.problems)}.values():
        copies = copies_of(restaurant_sets(study.ruleset)[problem.about], study.ruleset)
        share = writer.words.number(problem.estimate / problem.players, "share", problem.margin / problem.players)
        diagnosis = writer.diagnosis("race", problem.about)
        diagnosis.summary.append(writer.tell("race", race=problem, count=copies))
        diagnosis.summary.append(writer.tell("race_missers", race=problem, share=share, even=1 / problem.players))
        ban = bans and bans.one(problem.players, race=problem.about)
        if ban:
            writer.tell("race_ban", ban=ban)

    for verdict in ("fine", "inconclusive"):
        others = Findings(finding for finding in scarcest if finding.verdict == verdict and finding.has_enough_deals)
        if others:
            writer.tell(f"race_{verdict}", found=others)
