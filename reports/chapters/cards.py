"""Is a restaurant, a row or a pigeon too strong, or never worth having?"""

from analysis.cards.bans import card_strengths
from analysis.checks.estimates import by_problem
from analysis.measures import usage
from analysis.study.verdicts import verdicts
from reports.chapters import added_cards
from reports.findings import Finding
from reports.wording.cards import pigeon_text, power_text
from reports.writing import pictures, tables
from reports.writing.answer import Answer
from reports.writing.problems import tell_card_verdicts
from reports.writing.writer import ChapterWriter

_TAKEN = (usage.restaurant_taken, usage.row_taken, usage.pigeon_taken)


def write(writer: ChapterWriter) -> None:
    writer.ask("restaurant_cards")
    if writer.study.has_strong_play:
        _each_kind(writer)
    else:
        writer.tell("cards_need_study")
    added_cards.write(writer, verdicts(writer.study))


def _each_kind(writer: ChapterWriter) -> None:
    writer.study.reference.read(_TAKEN)
    tolerances, strengths = writer.study.tolerances, card_strengths(writer.study)
    writer.remark(
        "ban_method", **tolerances.model_dump(include={"must_have", "reliance", "dead"}), card=100 * tolerances.card
    )
    for measure in _TAKEN:
        (kind,) = measure.keys
        if kind != "restaurant":
            writer.ask(f"{kind}_cards")
        taken = writer.answer(measure)
        _judge(writer, kind, writer.record_all(each for each in strengths if each.kind == kind), taken)


def _judge(writer: ChapterWriter, kind: str, answers: list[Answer], taken: Answer) -> None:
    checks = [each for answer in (*answers, taken) for each in answer.findings]
    tell_card_verdicts(writer, f"{kind}s", checks)
    for (_, name), (worst, *_) in by_problem(checks).items():
        writer.diagnosis(kind, name).cause.append(_cause(writer, worst, taken))
    for answer in answers[:1]:
        if not answer.findings.problems:
            writer.tell_spread(answer.name, answer)
    if (
        writer.section.answer
        and (rarest := taken.extremes(writer.largest).get("lowest"))
        and rarest.verdict != "problem"
    ):
        writer.tell(f"rarest_{kind}", rarest=rarest)
    # The picture is of the measure that shows a problem, if one does.
    for answer in sorted(answers, key=lambda each: not each.findings.problems)[:1]:
        problems, verdicts = answer.findings.problems, {each.verdict for each in answer.findings}
        title = "too_strong" if problems else f"no_strong_{kind}" if verdicts == {"fine"} else f"no_clear_{kind}"
        drawing = pictures.dots(answer, writer.words, pictures.zero)
        writer.draw(answer.name, drawing, title, found=problems, count=len({each.about for each in problems}))
    writer.print_table(tables.grid(writer.words, f"{kind}s", [taken, *answers]))


def _cause(writer: ChapterWriter, worst: Finding, taken: Answer) -> str:
    """What is printed on it."""
    ruleset, name = writer.study.ruleset, worst.about
    values = {"card": worst, "taken": taken.at(worst.players, **worst.subject)[0]}
    if worst.kind == "restaurant":
        card = ruleset.restaurants[name]
        cause = writer.sentence(
            "restaurant_cause", cards=len(card.cost), points=card.points, income=card.income, **values
        )
        return f"{cause} {power_text(writer.words, card)}".strip()
    if worst.kind == "row":
        row = ruleset.rows[name]
        points = row.scores(ruleset.rules)[-1]
        return writer.sentence("row_cause", points=points, cost=sum(row.cost), **values)
    cells = int(ruleset.square(worst.players).pigeons.sum())
    deck, text = ruleset.pigeon_deck, pigeon_text(writer.words, ruleset.pigeon_cards[name])
    return writer.sentence("pigeon_cause", text=text, copies=deck[name], deck=sum(deck.values()), cells=cells)
