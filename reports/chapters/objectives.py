"""How hard each objective is for its price, which are mispriced, when they are met, and until when to keep one."""

import itertools

from analysis.cards.forced_objectives import objective_verdicts, objective_worths
from analysis.cards.stored_prices import stored_prices
from analysis.cards.verdicts import cards_of
from analysis.checks.estimates import by_problem
from analysis.experiments.study import Study
from analysis.measures import objectives as measures
from analysis.pricing.prices import Prices
from reports.charts.panels import Panel
from reports.findings import Finding
from reports.writing import pictures, price_list, tables
from reports.writing.answer import Answer
from reports.writing.problems import tell_card_verdicts
from reports.writing.tips import tell_tips_on
from reports.writing.writer import ChapterWriter

MEASURES = measures.MEASURES
_HARDER = 0.1  # a smaller gap in claim rates would not be felt at the table
_RARE = 0.02  # a round with less than this of the cards kept at set-up is left out


def write(writer: ChapterWriter) -> None:
    writer.ask("traps_and_gifts")
    net = writer.answer(measures.objective_net_when_kept)
    payout = writer.answer(measures.objective_payout)
    keepers = writer.answer(measures.objective_keeper_win_share)
    _mispricing(writer, net)

    writer.ask("objective_difficulty")
    claimed = _difficulty(writer)

    writer.ask("objective_timing")
    fates = _timing(writer)
    writer.print_table(tables.grid(writer.words, "objectives", [claimed, *fates], _labels(writer)))

    writer.ask("objective_keep")
    _keeping(writer)
    kept = writer.answer(measures.objective_kept)
    writer.print_table(tables.grid(writer.words, "objective_points", [kept, net, payout, keepers], _labels(writer)))


def _difficulty(writer: ChapterWriter) -> Answer:
    """Tells whether objectives with more points are claimed less often, and returns how often each is claimed."""
    cards = writer.study.ruleset.objectives
    title = "claim_rates"
    claimed = writer.answer(measures.objective_claimed)
    by_price = writer.answer(measures.objective_claimed_by_price)
    prices = by_price.with_enough_deals(writer.largest_table)
    if len(prices) > 1:
        cheap = prices[0]
        dear = prices[-1]
        is_harder = cheap.clearly_above(dear) and cheap.differs_from(dear, _HARDER)
        title = "dear_is_hard" if is_harder else "dear_is_not_hard"
        writer.tell(title, cheap=cheap, dear=dear)
    writer.tell_spread("claimed", claimed)

    def points(rate: Finding) -> int:
        return cards[rate.subject["objective"]].points

    pairs = list(itertools.permutations(claimed.with_enough_deals(writer.largest_table), 2))
    exceptions = []
    for easy, hard in pairs:
        if points(easy) > points(hard) and easy.clearly_above(hard, len(pairs)):
            exceptions.append((easy, hard))
    if exceptions:
        easy, hard = max(exceptions, key=lambda pair: pair[0].estimate - pair[1].estimate)
        writer.tell("price_exception", easy=easy, hard=hard, more=points(easy), fewer=points(hard))

    shown = pictures.panels_by_table_size(claimed, writer.words)
    rows = sorted(pictures.ranked_rows(shown), key=lambda name: cards[name].points)
    if exceptions and title == "dear_is_hard":
        title = "dear_is_hard_mostly"
    writer.draw("prices", pictures.dots_in(shown, claimed.keys, writer.words, rows), title)
    return claimed


def _labels(writer: ChapterWriter) -> dict[str, str]:
    cards = writer.study.ruleset.objectives
    return {name: f"{writer.words.name('objective', name)} ({card.points})" for name, card in cards.items()}


def _mispricing(writer: ChapterWriter, net: Answer) -> None:
    """Tells which objectives are mispriced.

    A run without experiments can tell only `net`, which is what keeping each card was seen to bring.
    """
    study = writer.study
    words = writer.words
    lines = judge(writer, study, Prices.of_study(study))
    if lines:
        price_list.tell_remedies(writer, lines)
        worths = writer.record_all(objective_worths(study))
        verdicts = map(writer.look_up, objective_verdicts(study))
        writer.print_table(tables.grid(words, "forced", [*verdicts, *worths], _labels(writer)))
        writer.print_table(tables.grid(words, "stored_prices", writer.record_all(stored_prices(study))))
        return
    extremes = writer.tell_spread("net", net)
    writer.remark("net_is_observed")
    writer.draw(net.name, pictures.dots(net, words, pictures.zero), "net_differs" if extremes else "net_alike")


def judge(writer: ChapterWriter, study: Study, prices: Prices) -> list[price_list.Line]:
    """Tells which objectives are mispriced, and returns their lines of the price list.

    It returns no lines if the study did not test them.
    """
    answers = writer.record_all(objective_verdicts(study))
    if not answers:
        return []

    met, edges = answers
    cards = study.ruleset.objectives
    most = study.tolerances.objective
    checks = [*edges.findings, *met.findings]
    if not tell_card_verdicts(writer, "objectives", checks, most=most):
        writer.tell_spread("edge", edges)
    for (_, name), problems in by_problem(checks).items():
        worst = problems[0]
        rate = met.one(worst.players, objective=name)
        if rate:
            cause = writer.sentence("objective_cause", met=rate, points=cards[name].points)
            writer.diagnosis("objective", name).cause.append(cause)
    lines = price_list.lines_of(writer, cards_of(study.ruleset, ["objective"]), checks, prices)

    verdicts = {edge.verdict for edge in edges.findings}
    if "problem" in verdicts:
        title = "objectives_off"
    elif "fine" in verdicts:
        title = "objectives_level"
    else:
        title = "objective_edges"
    count = len({finding.about for finding in edges.findings.problems})
    writer.draw(edges.name, pictures.dots(edges, writer.words, pictures.zero), title, count=count, most=most)
    return lines


def _timing(writer: ChapterWriter) -> list[Answer]:
    """Tells how often objectives decide a game, when each is claimed, and whether personal ones are claimed more.

    Returns each objective's rate of claims as a personal one, its rate as a common one, and its round.
    """
    words = writer.words
    count = writer.largest_table
    rounds = writer.answer(measures.objective_claim_round)
    personal = writer.answer(measures.objective_claimed_by_holder)
    common = writer.answer(measures.objective_claimed_as_common)
    deciding = writer.answer(measures.objectives_decide).with_enough_deals()
    if deciding:
        writer.tell("objectives_decide", found=deciding)
    writer.tell_spread("claim_round", rounds)

    holdings = writer.answer(measures.objective_claimed_by_holding)
    title = "claim_rounds"
    own = holdings.one(count, holding="personal")
    shared = holdings.one(count, holding="common")
    if own and shared:
        writer.tell("holding", own=own, shared=shared)
        if own.clearly_above(shared):
            title = "personal_more"
        elif shared.clearly_above(own):
            title = "common_more"

    shown = [
        Panel(words("panel.claim_round"), rounds.by_row(count)),
        Panel(words("panel.holding"), personal.by_row(count), hollow=common.by_row(count)),
    ]
    drawing = pictures.dots_in(shown, rounds.keys, words, pictures.ranked_rows(shown[:1])[::-1], own_scales=True)
    writer.draw("objective_claim_round", drawing, title, n=count)
    return [personal, common, rounds]


def _keeping(writer: ChapterWriter) -> None:
    """Tells until which round it pays to keep an objective."""
    by_round = writer.study.observe(measures.objective_net_by_round)
    nets = writer.record(pictures.common_rounds(by_round, _RARE))
    curves = [sorted(nets.with_enough_deals(count), key=_round) for count in nets.counts if nets.one(count, round=0)]
    if curves:
        writer.tell("kept_at_set_up", found=[curve[0] for curve in curves])
        paying = [list(itertools.takewhile(lambda net: net.sign > 0, curve)) for curve in curves]
        lasts = [streak[-1] for streak in paying if len(streak) > 1]
        if lasts:
            writer.tell("keeping_pays", found=lasts, last=min(lasts, key=_round))
        losing = [net for curve in curves for net in curve[1:] if net.sign < 0]
        if losing:
            writer.tell("keeping_loses", losing=min(losing, key=_round))
        tell_tips_on(writer, "objectives")
        writer.remark("objective_observed")

    fading = [curve[-1] for curve in curves if curve[0].clearly_above(curve[-1])]
    drawing = pictures.curves(nets, writer.words, "round_kept", pictures.zero)
    writer.draw(nets.name, drawing, "later_is_worse" if fading else "net_by_round", found=fading)


def _round(finding: Finding) -> int:
    return finding.subject["round"]
