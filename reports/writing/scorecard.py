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
    """That there is no race does not show that any restaurant is fine, so only a race that is found counts."""
    own = [finding for finding in findings if AREA_OF_KIND.get(finding.kind) == area]
    return [finding for finding in own if finding.kind != "race" or finding.verdict == "problem"]


def areas_of(findings: Sequence[Finding]) -> list[str]:
    """Lists the scorecard's areas. The user's own targets are one only if there are any."""
    has_targets = any(finding.verdict != "info" for finding in in_area(findings, "targets"))
    return [area for area in AREAS if area != "targets" or has_targets]


def scorecard(findings: Findings, words: Words) -> Scorecard:
    """Scores each area at each table size, from the findings of the games that pass the verdicts."""
    rows = {}
    for area in areas_of(findings):
        area_findings = in_area(findings, area)
        title = words(f"area.{area}").capitalize()
        rows[title] = [_cell(area, _at_table(area_findings, count), words) for count in words.counts]
    return Scorecard([words.name("players", count) for count in words.counts], rows)


def side_by_side(columns: Sequence[Column], words: Words) -> Scorecard:
    """Makes a scorecard with a row for each area and table size. An area that none tested has one row, last."""
    tested = {}
    untested = {}
    for area in areas_of([finding for column in columns for finding in column.findings]):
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
    """Returns a cell for each column, for one area and table size, with any move from the first column marked."""
    first = _at_table(in_area(columns[0].findings, area), count)
    usual = _cell(area, first, words)
    cells = []
    for column in columns:
        findings = _at_table(in_area(column.findings, area), count)
        cell = _cell(area, findings, words)
        if area == AREA_OF_KIND["length"] and count in column.other_lengths and _has_any_length(findings):
            # Nobody asked for a length, so this is no problem. But it is another game, and must not read as fine.
            if cell.verdict != "problem":
                cell = cell._replace(verdict="inconclusive", label=words(_MUCH[column.other_lengths[count]]))
        elif cell.figure != usual.figure:  # a move too small to show in the figure is not marked
            cell = cell._replace(move=_move(area, first, findings, column.moved, words))
        cells.append(cell)
    return cells


def _at_table(findings: list[Finding], count: int) -> list[Finding]:
    return [finding for finding in findings if finding.players == count]


def _has_any_length(findings: list[Finding]) -> bool:
    return all(finding.verdict == "info" for finding in findings if finding.kind == "length")


def _is_of_cards(area: str) -> bool:
    """Says whether an area shows how many of its cards have its verdict, where any other shows one figure."""
    headline = CHECK_NAMED.get(HEADLINE_OF_AREA.get(area, ""))
    return headline is not None and headline.kind in DECKS and headline.measure is None


def _is_shown(area: str, finding: Finding) -> bool:
    return not _is_of_cards(area) and finding.name == HEADLINE_OF_AREA.get(area)


def _move(area: str, first: list[Finding], findings: list[Finding], moved: set[str], words: Words) -> str:
    """Says in a word how an area's figure moved from the first column's, if it clearly did."""
    before = [finding for finding in first if _is_shown(area, finding)]
    after = [finding for finding in findings if _is_shown(area, finding)]
    if not before or not any(finding.id in moved for finding in after):
        return ""
    if area in ("endings", "majorities", "targets"):  # neither way is the better one
        return words("score.up" if after[0].estimate > before[0].estimate else "score.down")
    worst_before = max(finding.severity for finding in before)
    worst_after = max(finding.severity for finding in after)
    return words("score.better" if worst_after < worst_before else "score.worse")


def _cell(area: str, findings: list[Finding], words: Words) -> ScorecardCell:
    worst = next(iter(worst_at_each_table(findings).values()), None)
    if not worst:
        return ScorecardCell("untested", words("verdict.untested"), "")
    figure = _figure(area, worst, findings, words) if any(finding.has_enough_deals for finding in findings) else ""
    return ScorecardCell(worst.verdict, words(f"verdict.{worst.verdict}"), figure)


def _figure(area: str, worst: Finding, findings: list[Finding], words: Words) -> str:
    """Returns a cell's text. For a deck it names or counts the cards that have the worst verdict.

    For another area it words one figure, or is empty if there is none to show.
    """
    if worst.kind in ("race", "target"):
        return words(f"score.{worst.name}", figure=worst) if words.has(f"score.{worst.name}") else ""
    if _is_of_cards(area):
        findings = [finding for finding in findings if finding.kind != "race"]
        cards = {finding.about: finding for finding in findings if finding.verdict == worst.verdict}
        if len(cards) == 1 and worst.verdict != "fine":
            return words.name(worst.kind, worst.about)
        total = len({finding.about for finding in findings})
        return words(f"score.cards_{worst.verdict}", count=len(cards), total=total)

    name = worst.name if worst.verdict == "problem" else HEADLINE_OF_AREA.get(area, worst.name)
    shown = [finding for finding in findings if finding.name == name]
    if name == worst.name and area != "seats":
        shown = [worst]
    if not shown or not words.has(f"score.{name}"):
        return ""
    best = max(shown, key=lambda finding: finding.estimate)
    return words(f"score.{name}", figure=best)
