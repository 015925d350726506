"""How much of a result is the deal, and how much the player. All of it comes from a study's experiments."""

from dataclasses import replace

from analysis.checks.evidence import Evidence
from analysis.experiments import claims, luck, skill
from analysis.experiments.bans import ban_costs
from analysis.measures.board import boxed_in_win_share
from reports.chapters import pictures, tables
from reports.chapters.answer import Answer
from reports.chapters.writer import ChapterWriter
from reports.findings import Findings

MEASURES = STRONG_MEASURES = ()


def write(writer: ChapterWriter) -> None:
    evidence, words = writer.evidence, writer.words
    shares, rungs = luck.variance_shares(evidence), skill.ladder(evidence)
    writer.ask("luck" if shares else "ladder")
    if rungs:
        _ladder(writer, writer.add_all(rungs)[0], printed=not shares)
    if not shares:
        if not rungs:
            writer.remark("needs_study")
        return
    _decks(writer, writer.add_all(shares)[0])

    writer.ask("mechanics", aside=True)
    if bans := writer.add_all(ban_costs(evidence)):
        writer.offer(bans[0].name, pictures.dots(bans[0], words, pictures.zero))
        writer.sheet(tables.grid(words, "bans", bans))
    if boxed := claims.CLAIMS.only_arm(evidence):
        writer.ask("claims", aside=True)
        _reviewers_claims(writer, boxed)


def _ladder(writer: ChapterWriter, rungs: Answer, printed: bool) -> None:
    words, steps = writer.words, rungs.solid(writer.most)
    if steps:
        told = [words("tell.rung", rung=each, player=words.name("player", each.subject["player"])) for each in steps]
        writer.tell("ladder", steps=words.listed(told), found=steps, n=writer.most, even=1 / writer.most)
    is_rising = steps and all(each.low > 1 / writer.most for each in steps)
    drawing = pictures.dots(rungs, words, pictures.even_share, ranked=False)
    writer.draw("ladder", drawing, "skill_counts" if is_rising else "ladder", printed)


def _decks(writer: ChapterWriter, causes: Answer) -> None:
    decks = replace(causes, findings=Findings(each for each in causes.findings if each.subject["cause"] in luck.DECKS))
    if players := causes.solid(cause="players"):
        writer.tell("variance", found=players, who=writer.words.who(writer.evidence.play))
    ranked = decks.ranked(writer.most)
    stands_out = len(ranked) > 1 and ranked[0].clearly_above(ranked[1])
    if stands_out:
        writer.tell("luckiest_deck", deck=ranked[0])
    writer.remark("variance")
    drawing = pictures.dots(causes, writer.words, pictures.zero)
    writer.draw(
        causes.name,
        drawing,
        "luckiest_deck" if stands_out else "variance",
        deck=ranked[0] if ranked else None,
        who=writer.words.who(writer.evidence.play),
    )


def _reviewers_claims(writer: ChapterWriter, boxed: Evidence) -> None:
    writer.tell("claims")
    for claim, outcome, figures in claims.rulings(boxed):
        found = writer.add_aside(figures, "published_").findings
        ruling = writer.words(f"ruling.{outcome}")
        writer.section.steps += [writer.sentence(f"claim_{claim}", ruling=ruling, found=found)] if found else []
    writer.add_aside(boxed.figures(boxed_in_win_share), "published_")
