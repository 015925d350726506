"""Is a restaurant, a row or a pigeon too strong for what it costs, or never worth having?"""

from analysis.cards.bans import BANS, unjudged_reliance
from analysis.cards.verdicts import IN_POINTS, card_figures, cards_of, misjudged_restaurants
from analysis.checks.estimates import by_problem
from analysis.evaluation.evaluation import Evaluation
from analysis.experiments.study import Study
from analysis.measures import usage
from analysis.pricing.prices import Prices
from reports.chapters import added_cards, cost_curve, races
from reports.findings import Finding
from reports.wording.cards import pigeon_text, power_text
from reports.writing import pictures, price_list, tables
from reports.writing.answer import Answer
from reports.writing.problems import tell_card_verdicts
from reports.writing.writer import ChapterWriter

_TAKEN = (usage.restaurant_taken, usage.row_taken, usage.pigeon_taken, usage.pigeon_drawn)


def write(writer: ChapterWriter) -> None:
    study = writer.study
    if study.has_strong_play:
        races.write(writer)
    writer.ask("restaurant_cards")
    if study.has_strong_play:
        study.reference.read(_TAKEN)
        prices = Prices.of_study(study)
        price_list.tell_remedies(writer, judge(writer, "restaurant", study, prices))
        cost_curve.write(writer, study)
        for kind in ("row", "pigeon"):
            writer.ask(f"{kind}_cards")
            lines = judge(writer, kind, study, prices)
            price_list.tell_remedies(writer, lines)
            writer.section.aside = kind == "row" and all(line.verdict != "problem" for line in lines)
    else:
        writer.tell("cards_need_study")
    added_cards.write(writer, Evaluation(study).verdicts)


def judge(writer: ChapterWriter, kind: str, study: Study, prices: Prices) -> list[price_list.Line]:
    """Answers the question on one kind of card, from the study that tested it."""
    *answers, taken = writer.record_all(card_figures(study, kind))
    checks = [finding for answer in (*answers, taken) for finding in answer.findings]
    in_points = next((answer for answer in answers if answer.name == IN_POINTS.get(kind)), None)
    shown = in_points or next(iter(answers), None)

    tell_card_verdicts(writer, f"{kind}s", checks)
    if kind == "restaurant":
        tell_misjudged(writer, study)
    if kind == "row" and study.arms(BANS.name):
        _tell_unjudged_rows(writer, study)
    for (_, name), problems in by_problem(checks).items():
        diagnosis = writer.diagnosis(kind, name)
        diagnosis.cause.append(" ".join(_cause(writer, problems[0], taken, shown)))

    lines = price_list.lines_of(writer, cards_of(study.ruleset, [kind]), checks, prices)
    if shown and shown.findings:
        _draw(writer, kind, shown)
    writer.print_table(tables.grid(writer.words, f"{kind}s", [taken, *answers]))
    return lines


def tell_misjudged(writer: ChapterWriter, study: Study) -> None:
    """Names the restaurants that get no verdict because of their powers."""
    names = [writer.words.name("restaurant", name) for name in misjudged_restaurants(study.ruleset)]
    if names:
        writer.tell("misjudged_powers", names=writer.words.listed(names))


def _tell_unjudged_rows(writer: ChapterWriter, study: Study) -> None:
    causes = unjudged_reliance(study, "row")
    for cause in dict.fromkeys(causes.values()):
        counts = [count for count in causes if causes[count] == cause]
        writer.tell(f"rows_{cause}", tables=writer.words.tables(counts))


def _draw(writer: ChapterWriter, kind: str, answer: Answer) -> None:
    """Draws a dot for each card's figure. If no card is a problem, it also tells how far the figures spread."""
    words = writer.words
    problems = answer.findings.problems
    if not problems:
        writer.tell_spread(answer.name, answer)
    if problems:
        title = "mispriced"
    elif {finding.verdict for finding in answer.findings} == {"fine"}:
        title = f"no_strong_{kind}"
    else:
        title = f"no_clear_{kind}"

    labels = None
    if answer.name == "restaurant_gap":
        peers = {row.restaurant: row.peer for row in answer.table.itertuples()}
        labels = {
            name: words("panel.against", name=words.name(kind, name), peer=words.name(kind, peer))
            for name, peer in peers.items()
        }
    drawing = pictures.dots(answer, words, pictures.zero, labels=labels)
    writer.draw(answer.name, drawing, title, found=problems)


def _cause(writer: ChapterWriter, worst: Finding, taken: Answer, shown: Answer | None) -> list[str]:
    """Returns sentences that explain a card's problem by what is printed on the card."""
    ruleset = writer.study.ruleset
    words = writer.words
    name = worst.about
    values = {"card": worst, "taken": taken.at(worst.players, **worst.subject)[0]}
    if worst.kind == "row":
        row = ruleset.rows[name]
        points = row.scores(ruleset.rules)[-1]
        return [writer.sentence("row_cause", points=points, cost=sum(row.cost), **values)]

    if worst.kind == "pigeon":
        cells = int(ruleset.square(worst.players).pigeons.sum())
        deck = ruleset.pigeon_deck
        text = pigeon_text(words, ruleset.pigeon_cards[name])
        return [writer.sentence("pigeon_cause", text=text, copies=deck[name], deck=sum(deck.values()), cells=cells)]

    card = ruleset.restaurants[name]
    told = [writer.sentence("restaurant_cause", cards=len(card.cost), points=card.points, income=card.income, **values)]
    power = power_text(words, card)
    if power:
        told.append(power)
    if shown and shown.name == "restaurant_gap":
        for row in shown.table[shown.table["restaurant"] == name][:1].itertuples():
            numbers = {"cards": row.peer_cost, "points": row.peer_points, "income": row.peer_income}
            told.append(writer.sentence("peer_cause", peer=words.name("restaurant", row.peer), **numbers))
    return told
