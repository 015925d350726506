"""How much of a result is the deal, and how much the player. All of it comes from a study's experiments."""

from analysis.checks.evidence import Evidence
from analysis.experiments import claims, luck, skill
from analysis.experiments.bans import ban_costs
from analysis.measures.board import boxed_in_win_share
from reports.chapters.writer import ChapterWriter, even_share, zero

MEASURES = ()


def write(writer: ChapterWriter) -> None:
    evidence = writer.evidence
    writer.ask("ladder")
    if rungs := writer.add_all(skill.ladder(evidence)):
        writer.show(rungs[0].at(writer.most))
        writer.dots(rungs[0], rungs[0].findings, "ladder", reference=even_share, ranked=False, colours=None)
    else:
        writer.note("needs_study")

    writer.ask("luck")
    if not (shares := writer.add_all(luck.variance_shares(evidence))):
        writer.note("needs_full_study")
        return
    (causes,) = shares
    decks = [each for each in causes.at(writer.most) if each.subject["cause"] in luck.DECKS]
    writer.show(causes.at(cause="players"), sorted(decks, key=lambda each: -each.estimate)[:2])
    writer.note("variance")
    writer.dots(causes, causes.at(cause="players"), "variance", reference=zero)

    writer.ask("mechanics")
    if bans := writer.add_all(ban_costs(evidence)):
        writer.show(bans[0].lowest(), bans[1].lowest(writer.most))
        writer.note("bans")
        writer.dots(bans[0], bans[0].lowest(), "lead", reference=zero)
    if boxed := claims.CLAIMS.only_arm(evidence):
        _reviewers_claims(writer, boxed)


def _reviewers_claims(writer: ChapterWriter, boxed: Evidence) -> None:
    for claim, outcome, figures in claims.rulings(boxed):
        writer.ask(f"claim_{claim}")
        writer.show(writer.add_aside(figures, "published_").findings)
        writer.note(f"claim_{claim}", ruling=writer.words(f"ruling.{outcome}"))
    writer.show(writer.add_aside(boxed.figures(boxed_in_win_share), "published_").findings[-1:])
