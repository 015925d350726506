"""How hard each objective is for its price, which are mispriced, when they are met, and until when to keep one."""

import itertools

from analysis.measures import objectives as measures
from reports.chapters import mispricing, pictures, tables
from reports.chapters.answer import Answer
from reports.chapters.tips import tell_tips_on
from reports.chapters.writer import ChapterWriter
from reports.charts.panels import Panel
from reports.findings import Finding

MEASURES = measures.MEASURES
_HARDER = 0.1  # a smaller gap in claim rates would not be felt at the table
_RARE = 0.02  # a round with less than this of the cards kept at set-up is left out


def write(writer: ChapterWriter) -> None:
    writer.ask("objective_difficulty")
    claimed = _difficulty(writer)
    writer.ask("traps_and_gifts")
    net, payout, keepers = map(
        writer.answer,
        (measures.objective_net_when_kept, measures.objective_payout, measures.objective_keeper_win_share),
    )
    mispricing.write(writer, net, payout)
    writer.ask("objective_timing")
    fates = _timing(writer)
    writer.sheet(tables.grid(writer.words, "objectives", [claimed, *fates], mispricing.labels(writer)))
    writer.ask("objective_keep")
    _keeping(writer)
    kept, *_ = map(writer.answer, (measures.objective_kept, measures.objective_shared, measures.objective_failed))
    writer.sheet(tables.grid(writer.words, "objective_points", [kept, net, payout, keepers], mispricing.labels(writer)))


def _difficulty(writer: ChapterWriter) -> Answer:
    cards, title = writer.evidence.run.ruleset.objectives, "claim_rates"
    claimed, by_price = writer.answer(measures.objective_claimed), writer.answer(measures.objective_claimed_by_price)
    if len(prices := by_price.solid(writer.most)) > 1:
        cheap, dear = prices[0], prices[-1]
        title = (
            "dear_is_hard" if cheap.clearly_above(dear) and cheap.differs_from(dear, _HARDER) else "dear_is_not_hard"
        )
        writer.tell(title, cheap=cheap, dear=dear)
    writer.tell_spread("claimed", claimed, n=writer.most)
    pairs = list(itertools.permutations(claimed.solid(writer.most), 2))
    odd = [
        (easy, hard)
        for easy, hard in pairs
        if cards[easy.subject["objective"]].points > cards[hard.subject["objective"]].points
        and easy.clearly_above(hard, len(pairs))
    ]
    if odd:
        easy, hard = max(odd, key=lambda pair: pair[0].estimate - pair[1].estimate)
        more, fewer = (cards[each.subject["objective"]].points for each in (easy, hard))
        writer.tell("price_exception", easy=easy, hard=hard, more=more, fewer=fewer)
    shown = pictures.by_table(claimed, writer.words)
    rows = sorted(pictures.ranked_rows(shown), key=lambda name: cards[name].points)
    title += "_mostly" * (bool(odd) and title == "dear_is_hard")
    writer.draw("prices", pictures.dots_in(shown, claimed.keys, writer.words, rows), title)
    return claimed


def _timing(writer: ChapterWriter) -> list[Answer]:
    words, count = writer.words, writer.most
    rounds, personal, common = map(
        writer.answer,
        (measures.objective_claim_round, measures.objective_claimed_by_holder, measures.objective_claimed_as_common),
    )
    writer.tell_spread("claim_round", rounds)
    holdings, title = writer.answer(measures.objective_claimed_by_holding), "claim_rounds"
    if (own := holdings.one(count, holding="personal")) and (shared := holdings.one(count, holding="common")):
        writer.tell("holding", own=own, shared=shared)
        title = "personal_more" if own.clearly_above(shared) else "common_more" if shared.clearly_above(own) else title
    if found := writer.answer(measures.objectives_decide).solid():
        writer.tell("objectives_decide", found=found)
    shown = [
        Panel(words("panel.claim_round"), rounds.by_row(count)),
        Panel(words("panel.holding"), personal.by_row(count), hollow=common.by_row(count)),
    ]
    drawing = pictures.dots_in(shown, rounds.keys, words, pictures.ranked_rows(shown[:1])[::-1], own_scales=True)
    writer.draw("objective_claim_round", drawing, title, n=count)
    writer.offer("objective_rounds_to_claim", pictures.dots(writer.answer(measures.objective_rounds_to_claim), words))
    return [personal, common, rounds]


def _keeping(writer: ChapterWriter) -> None:
    nets = writer.answer(measures.objective_net_by_round)
    curves = [
        sorted((each for each in nets.solid(count) if each.games >= _RARE * first.games), key=_round)
        for count in nets.counts
        if (first := nets.one(count, round=0))
    ]
    if curves:
        writer.tell("kept_at_set_up", found=[curve[0] for curve in curves])
        paying = [list(itertools.takewhile(lambda each: each.sign > 0, curve)) for curve in curves]
        if lasts := [run[-1] for run in paying if len(run) > 1]:
            writer.tell("keeping_pays", found=lasts, last=min(lasts, key=_round))
        if losing := [each for curve in curves for each in curve[1:] if each.sign < 0]:
            writer.tell("keeping_loses", losing=min(losing, key=_round))
        tell_tips_on(writer, "objectives")
        writer.remark("objective_observed")
    fading = [curve[-1] for curve in curves if curve[0].clearly_above(curve[-1])]
    drawing = pictures.by_round(nets, writer.words, "round_kept", pictures.zero, _RARE)
    writer.draw(nets.name, drawing, "later_is_worse" if fading else "net_by_round", found=fading)


def _round(finding: Finding) -> int:
    return finding.subject["round"]
