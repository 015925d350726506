"""The scorecard: for each area of the game and each player count, the worst verdict and one figure."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from analysis.checks.catalogue import AREA_OF_KIND, AREAS, CHECK_NAMED, HEADLINE_OF_AREA
from analysis.checks.estimates import DECKS, worst_at_each_table
from reports.chapter import Scorecard, ScorecardCell
from reports.findings import Finding, Findings
from reports.wording import Words

_MUCH = {True: "score.much_longer", False: "score.much_shorter"}


class Column(NamedTuple):
    """One ruleset among several."""

    label: str
    findings: Findings
    moved: set[str]  # the ids of those that clearly differ from the first column's
    other_lengths: dict[int, bool]  # the table sizes at which it is a much longer game (true), or a much shorter


def in_area(findings: Iterable[Finding], area: str) -> list[Finding]:
    return [finding for finding in findings if AREA_OF_KIND.get(finding.kind) == area]


def scorecard(findings: Findings, words: Words) -> Scorecard:
    """`findings` are those of the games that pass the verdicts."""
    rows = {}
    for area in AREAS:
        own = in_area(findings, area)
        title = words(f"area.{area}").capitalize()
        rows[title] = [_cell(area, _at_table(own, count), words) for count in words.counts]
    return Scorecard([words.name("players", count) for count in words.counts], rows)


def side_by_side(columns: Sequence[Column], words: Words) -> Scorecard:
    """A row for each area at each table size. An area that no column tested has one row, at the end."""
    tested = {}
    untested = {}
    for area in AREAS:
        title = words(f"area.{area}").capitalize()
        rows = {words("score.row", area=title, n=count): _row(area, count, columns, words) for count in words.counts}
        for name, cells in rows.items():
            is_tested = any(cell.verdict != "untested" for cell in cells)
            if is_tested:
                tested[name] = cells
        missing = {name: cells for name, cells in rows.items() if name not in tested}
        if len(missing) == len(rows):
            untested[title] = next(iter(missing.values()))
        else:
            untested |= missing
    return Scorecard([column.label for column in columns], tested | untested)


def _row(area: str, count: int, columns: Sequence[Column], words: Words) -> list[ScorecardCell]:
    first = _at_table(in_area(columns[0].findings, area), count)
    usual = _cell(area, first, words)
    cells = []
    for column in columns:
        found = _at_table(in_area(column.findings, area), count)
        cell = _cell(area, found, words)
        if area == AREA_OF_KIND["length"] and count in column.other_lengths and _has_any_length(found):
            # Nobody asked for a length, so this is no problem. But it is another game, and must not read as fine.
            if cell.verdict == "fine":
                cell = cell._replace(verdict="inconclusive", label=words(_MUCH[column.other_lengths[count]]))
        elif cell.figure != usual.figure:  # a move too small to show in the figure is not marked
            cell = cell._replace(move=_move(area, first, found, column.moved, words))
        cells.append(cell)
    return cells


def _at_table(findings: list[Finding], count: int) -> list[Finding]:
    return [finding for finding in findings if finding.players == count]


def _has_any_length(findings: list[Finding]) -> bool:
    return all(finding.verdict == "info" for finding in findings if finding.kind == "length")


def _is_of_cards(area: str) -> bool:
    """Such an area shows how many of its cards have its verdict, where any other shows one figure."""
    headline = CHECK_NAMED.get(HEADLINE_OF_AREA.get(area, ""))
    return headline is not None and headline.kind in DECKS and headline.measure is None


def _is_shown(area: str, finding: Finding) -> bool:
    return not _is_of_cards(area) and finding.name == HEADLINE_OF_AREA.get(area)


def _move(area: str, first: list[Finding], found: list[Finding], moved: set[str], words: Words) -> str:
    before, after = ([each for each in some if _is_shown(area, each)] for some in (first, found))
    if not before or not any(each.id in moved for each in after):
        return ""
    if area in ("endings", "majorities"):  # neither way is the better one
        return words("score.up" if after[0].estimate > before[0].estimate else "score.down")
    worst_before, worst_after = (max(each.severity for each in some) for some in (before, after))
    return words("score.better" if worst_after < worst_before else "score.worse")


def _cell(area: str, found: list[Finding], words: Words) -> ScorecardCell:
    worst = next(iter(worst_at_each_table(found).values()), None)
    if not worst:
        return ScorecardCell("untested", words("verdict.untested"), "")
    figure = _figure(area, worst, found, words) if any(each.is_solid for each in found) else ""
    return ScorecardCell(worst.verdict, words(f"verdict.{worst.verdict}"), figure)


def _figure(area: str, worst: Finding, found: list[Finding], words: Words) -> str:
    if _is_of_cards(area):
        cards = {each.about: each for each in found if each.verdict == worst.verdict}
        if len(cards) == 1 and worst.verdict != "fine":
            return words.name(worst.kind, worst.about)
        return words(f"score.cards_{worst.verdict}", count=len(cards), total=len({each.about for each in found}))
    name = worst.name if worst.verdict == "problem" else HEADLINE_OF_AREA.get(area, worst.name)
    shown = [worst] if name == worst.name and area != "seats" else [each for each in found if each.name == name]
    if not shown or not words.has(f"score.{name}"):
        return ""
    best = max(shown, key=lambda each: each.estimate)
    return words(f"score.{name}", figure=best)
