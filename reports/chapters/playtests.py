"""People's games beside the bots': where they fit, whom they are like, and how little a few games show."""

from analysis.checks.estimates import Estimate, Figures
from analysis.playtests.fit import FEWEST_GAMES, PEOPLE, Fit, move_seconds
from analysis.playtests.results import BY_CHANCE
from reports.charts import panels
from reports.findings import Finding, Findings
from reports.writing import pictures, tables
from reports.writing.writer import ChapterWriter

_CLEARLY_NEAREST = 0.9  # of the resamples
_PANELS_IN_A_ROW = 3


def write(writer: ChapterWriter, fit: Fit) -> None:
    words = writer.words
    writer.ask("people_fit")
    findings = _recorded(writer, fit)
    if any(result.people and len(result.people) < len(result.totals) for result in fit.playtests.results):
        writer.remark("against_bots")
    if findings:
        _tell_fit(writer, fit, findings)
        _draw(writer, findings)
        rows = []
        for finding in sorted(findings, key=lambda finding: finding.players):
            cells = tables.cells(words, finding, "what", "players", "games", "figure", "span", "tolerated")
            rows.append([*cells, finding.label])
        header = ["figure", "players", "games", "people", "interval", "bots_range", "fits"]
        writer.print_table(tables.titled(words, "playtests", header, rows))
    _likeness(writer, fit)
    _agreement(writer, fit)
    pace = move_seconds(writer.study, fit.playtests)
    if pace:
        writer.ask("people_pace")
        writer.tell("people_pace", seconds=pace[0], count=pace[1], setting=f"move_seconds={pace[0]}")

    writer.ask("people_reach")
    if findings:
        tolerance = writer.study.tolerances.seat
        for reach in fit.reach(tolerance):
            key = "playtest_reach" if reach["games"] >= FEWEST_GAMES else "playtest_too_few"
            writer.tell(key, tolerance=100 * tolerance, fewest=FEWEST_GAMES, **reach)
    writer.tell("playtest_limits")
    _left_out(writer, fit)


def cite(writer: ChapterWriter, fit: Fit) -> None:
    """Tells of the playtests in a study, where a misfit is no problem of the game but a reason to doubt verdicts."""
    writer.ask("people_fit")
    findings = _recorded(writer, fit, kind="")
    if findings:
        _tell_fit(writer, fit, findings)
    _agreement(writer, fit, is_own_question=False)
    _left_out(writer, fit, aside=True)


def _left_out(writer: ChapterWriter, fit: Fit, aside: bool = False) -> None:
    words = writer.words
    playtests = fit.playtests
    if playtests.left_out:
        writer.ask("left_out", aside)
        writer.tell("left_out", source=playtests.source)
        rows = [[game.where(words.lang), game.reason(words.lang)] for game in playtests.left_out]
        writer.print_table(tables.titled(words, "left_out", ["left_out", "why_left_out"], rows, texts=2))


def _recorded(writer: ChapterWriter, fit: Fit, kind: str = "playtest") -> Findings:
    """Records and returns the figures of people's games, each judged against the bots' range."""

    def says(estimate: Estimate) -> str:
        return "people_outside" if estimate.verdict == "problem" else "people"

    findings = Findings()
    if fit.playtests.results:
        for figures in fit.figures():
            findings += writer.record(figures._replace(kind=kind), says).findings
    return findings


def _tell_fit(writer: ChapterWriter, fit: Fit, findings: Findings) -> None:
    """Tells, for each table size with enough games, which of people's figures fit the bots' range and which do not."""
    writer.tell("playtests", count=len(fit.playtests.results), source=fit.playtests.source)
    words = writer.words
    counts = sorted({finding.players for finding in findings if finding.games >= FEWEST_GAMES})

    def tell(verdict: str) -> None:
        for count in counts:
            matching = [finding for finding in findings if (finding.players, finding.verdict) == (count, verdict)]
            if matching:
                figures = words.listed(words.quantity(finding.name, finding.subject) for finding in matching)
                writer.tell(f"people_{verdict}", n=count, figures=figures, found=matching)

    if findings.problems:
        tell("problem")
        writer.tell("misfit", worst=findings.problems[0])
    else:
        writer.tell("no_misfit" if counts else "too_few_playtests", fewest=FEWEST_GAMES)
    tell("fine")
    tell("inconclusive")
    writer.remark("people_fit", fewest=FEWEST_GAMES)


def _draw(writer: ChapterWriter, findings: Findings) -> None:
    """Draws a panel for each of people's figures, with a dot for each table size and the bots' range as a band."""
    words = writer.words
    by_figure: dict[str, dict[int, Finding]] = {}
    for finding in findings:
        if finding.games >= FEWEST_GAMES:
            by_figure.setdefault(finding.name, {})[finding.players] = finding

    shown = []
    for figure, marks in by_figure.items():
        bands = {count: mark.tolerance for count, mark in marks.items() if mark.tolerance}
        shown.append(panels.Panel(words(f"panel.{figure}"), marks, bands=bands))
    counts = sorted({count for panel in shown for count in panel.marks})
    rows = {count: words.name("players", count) for count in counts}

    for number, first in enumerate(range(0, len(shown), _PANELS_IN_A_ROW), 1):
        side_by_side = shown[first : first + _PANELS_IN_A_ROW]
        is_off = any(mark.verdict == "problem" for panel in side_by_side for mark in panel.marks.values())
        drawing = panels.dots(side_by_side, rows, words, own_scales=True)
        writer.draw(f"people_fit_{number}", drawing, "people_differ" if is_off else "people_alike")


def _likeness(writer: ChapterWriter, fit: Fit) -> None:
    """Tells which bots people's games are most like."""
    if not fit.playtests.results:
        return
    table = fit.likeness()
    if table.empty:
        return

    writer.ask("people_like")
    answer = writer.record(Figures("people_distance", "points", ("bots",), table, "observed", played_by=PEOPLE))
    for count in answer.counts:
        first, second, *_ = answer.at(count)
        is_far = (fit.table.query("players == @count")["verdict"] == "problem").any()
        is_clear = table.query("players == @count")["nearest"].iloc[0] >= _CLEARLY_NEAREST
        if is_far:
            key = "least_unlike"
        elif is_clear:
            key = "most_like"
        else:
            key = "like_either"
        writer.tell(key, n=count, first=first, second=second)
    writer.draw(answer.name, pictures.dots(answer, writer.words, pictures.zero, ranked=False), "people_distance")


def _agreement(writer: ChapterWriter, fit: Fit, is_own_question: bool = True) -> None:
    """Tells how often the bots would have made the moves that people made."""
    if not fit.playtests.choices:
        return
    if is_own_question:
        writer.ask("people_moves")
    figures = Figures("move_agreement", "share", ("player",), fit.agreement(), "observed", played_by=PEOPLE)
    answer = writer.record(figures)
    for count in answer.counts:
        by_player = answer.by_row(count)
        shares = {name: by_player[name] for name in ("champion", "expert", BY_CHANCE)}
        moves = sum(game.moves for game in fit.playtests.choices if game.players == count)
        writer.tell("agreement", n=count, moves=moves, **shares)
    writer.remark("agreement")
    if is_own_question:
        writer.draw(answer.name, pictures.dots(answer, writer.words, ranked=False), "move_agreement")
