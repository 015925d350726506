"""The scorecard: for each area of the game and each player count, the worst verdict and one figure."""

from analysis.checks.estimates import worst_at_each_table
from reports.findings import Finding, Findings
from reports.front.page import Scorecard, ScorecardCell
from reports.wording import Words

AREAS = {  # with their kinds of problem
    "seats": ("seat",),
    "objectives": ("objective",),
    "majorities": ("majority",),
    "endings": ("ending", "length"),
    "routes": ("strategy",),
    "restaurants": ("restaurant",),
    "rows": ("row",),
    "pigeons": ("pigeon",),
    "tension": ("runaway",),
}
_SHOWN = {  # for an area that is not of cards: the measure whose figure is shown, unless another is a problem
    "seats": "seat_win_share",
    "majorities": "majorities_decide",
    "endings": "mean_rounds",
    "routes": "viable_routes",
    "tension": "left_when_settled",
}


def scorecard(findings: Findings, words: Words) -> Scorecard:
    """`findings` are those of the games that pass the verdicts."""
    areas = {}
    for area, kinds in AREAS.items():
        own = [each for each in findings if each.kind in kinds]
        cells = [_cell(area, [each for each in own if each.players == count], words) for count in words.counts]
        areas[words(f"area.{area}").capitalize()] = cells
    return Scorecard([words.name("players", count) for count in words.counts], areas)


def _cell(area: str, found: list[Finding], words: Words) -> ScorecardCell:
    if not (worst := next(iter(worst_at_each_table(found).values()), None)):
        return ScorecardCell("untested", words("verdict.untested"), "")
    figure = _figure(area, worst, found, words) if any(each.is_solid for each in found) else ""
    return ScorecardCell(worst.verdict, words(f"verdict.{worst.verdict}"), figure)


def _figure(area: str, worst: Finding, found: list[Finding], words: Words) -> str:
    if area not in _SHOWN:
        cards = {each.about: each for each in found if each.verdict == worst.verdict}
        if len(cards) == 1 and worst.verdict != "fine":
            return words.name(worst.kind, worst.about)
        return words(f"score.cards_{worst.verdict}", count=len(cards), total=len({each.about for each in found}))
    name = worst.name if worst.verdict == "problem" else _SHOWN[area]
    shown = [worst] if name == worst.name and area != "seats" else [each for each in found if each.name == name]
    if not shown or not words.has(f"score.{name}"):
        return ""
    best = max(shown, key=lambda each: each.estimate)
    return words(f"score.{name}", figure=best)
