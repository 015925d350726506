"""The scorecard: for each area of the game and each player count, the worst verdict and one figure."""

from collections.abc import Sequence
from typing import NamedTuple

from analysis.checks.estimates import worst_at_each_table
from reports.chapter import Scorecard, ScorecardCell
from reports.findings import Finding, Findings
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
    "out_of_it": ("out_of_it",),
}
_SHOWN = {  # for an area that is not of cards: the measure whose figure is shown, unless another is a problem
    "seats": "seat_win_share",
    "majorities": "majorities_decide",
    "endings": "mean_rounds",
    "routes": "viable_routes",
    "tension": "left_when_settled",
    "out_of_it": "out_of_it",
}


class Column(NamedTuple):
    """One ruleset among several."""

    label: str
    findings: Findings
    moved: set[str]  # the ids of those that clearly differ from the first column's


def scorecard(findings: Findings, words: Words) -> Scorecard:
    """`findings` are those of the games that pass the verdicts."""
    areas = {}
    for area, kinds in AREAS.items():
        own = [each for each in findings if each.kind in kinds]
        cells = [_cell(area, [each for each in own if each.players == count], words) for count in words.counts]
        areas[words(f"area.{area}").capitalize()] = cells
    return Scorecard([words.name("players", count) for count in words.counts], areas)


def side_by_side(columns: Sequence[Column], words: Words) -> Scorecard:
    """A row for each area at each table size. An area that no column tested has one row."""
    rows: dict[str, list[ScorecardCell]] = {}
    for area, kinds in AREAS.items():
        title = words(f"area.{area}").capitalize()
        own = [[each for each in column.findings if each.kind in kinds or _is_shown(area, each)] for column in columns]
        by_table = {}
        for count in words.counts:
            found = [[each for each in some if each.players == count] for some in own]
            cells = [_cell(area, some, words) for some in found]
            # A move too small to show in the figure is not marked.
            by_table[words("score.row", area=title, n=count)] = [
                cell
                if cell.figure == cells[0].figure
                else cell._replace(move=_move(area, found[0], some, moved, words))
                for cell, some, moved in zip(cells, found, (column.moved for column in columns))
            ]
        is_untested = all(cell.verdict == "untested" for cells in by_table.values() for cell in cells)
        rows |= {title: next(iter(by_table.values()))} if is_untested else by_table
    ordered = sorted(rows.items(), key=lambda row: all(cell.verdict == "untested" for cell in row[1]))
    return Scorecard([column.label for column in columns], dict(ordered))


def _is_shown(area: str, finding: Finding) -> bool:
    return finding.name == _SHOWN.get(area)


def _move(area: str, first: list[Finding], found: list[Finding], moved: set[str], words: Words) -> str:
    before, after = ([each for each in some if _is_shown(area, each)] for some in (first, found))
    if not before or not any(each.id in moved for each in after):
        return ""
    if area in ("endings", "majorities"):  # neither way is the better one
        return words("score.up" if after[0].estimate > before[0].estimate else "score.down")
    worst_before, worst_after = (max(each.severity for each in some) for some in (before, after))
    return words("score.better" if worst_after < worst_before else "score.worse")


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
