"""People's games beside the bots': where they fit, whom they are like, and how little a few games show."""

from analysis.checks.estimates import Estimate, Figures
from analysis.playtests.fit import FEWEST_GAMES, PEOPLE, Fit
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
    found = _recorded(writer, fit)
    if any(each.people and len(each.people) < len(each.totals) for each in fit.playtests.results):
        writer.remark("against_bots")
    if found:
        writer.tell("playtests", count=len(fit.playtests.results), source=fit.playtests.source)
        _tell_fit(writer, found)
        writer.remark("people_fit", fewest=FEWEST_GAMES)
        _draw(writer, found)
        rows = [
            [*tables.cells(words, each, "what", "players", "games", "figure", "span", "tolerated"), each.label]
            for each in sorted(found, key=lambda each: each.players)
        ]
        header = ["figure", "players", "games", "people", "interval", "bots_range", "fits"]
        writer.print_table(tables.titled(words, "playtests", header, rows))
    _likeness(writer, fit)
    _agreement(writer, fit)
    writer.ask("people_reach")
    for reach in fit.reach(writer.study.tolerances.seat) if found else ():
        key = "playtest_reach" if reach["games"] >= FEWEST_GAMES else "playtest_too_few"
        writer.tell(key, tolerance=100 * writer.study.tolerances.seat, fewest=FEWEST_GAMES, **reach)
    writer.tell("playtest_limits")
    _left_out(writer, fit)


def cite(writer: ChapterWriter, fit: Fit) -> None:
    """In a study. A misfit is no problem of the game, but a reason to doubt the verdicts."""
    writer.ask("people_fit")
    found = _recorded(writer, fit, kind="")
    if found:
        writer.tell("playtests", count=len(fit.playtests.results), source=fit.playtests.source)
        _tell_fit(writer, found)
        writer.remark("people_fit", fewest=FEWEST_GAMES)
    _agreement(writer, fit, is_own_question=False)
    _left_out(writer, fit, aside=True)


def _left_out(writer: ChapterWriter, fit: Fit, aside: bool = False) -> None:
    words = writer.words
    playtests = fit.playtests
    if playtests.left_out:
        writer.ask("left_out", aside)
        writer.tell("left_out", source=playtests.source)
        rows = [[each.where(words.lang), each.reason(words.lang)] for each in playtests.left_out]
        writer.print_table(tables.titled(words, "left_out", ["left_out", "why_left_out"], rows, texts=2))


def _recorded(writer: ChapterWriter, fit: Fit, kind: str = "playtest") -> Findings:
    def says(estimate: Estimate) -> str:
        return "people_outside" if estimate.verdict == "problem" else "people"

    figures = fit.figures() if fit.playtests.results else []
    return Findings(each for one in figures for each in writer.record(one._replace(kind=kind), says).findings)


def _tell_fit(writer: ChapterWriter, found: Findings) -> None:
    words = writer.words
    counts = sorted({each.players for each in found if each.games >= FEWEST_GAMES})

    def tell(verdict: str) -> None:
        for count in counts:
            own = [each for each in found if (each.players, each.verdict) == (count, verdict)]
            if own:
                figures = words.listed(words.quantity(each.name, each.subject) for each in own)
                writer.tell(f"people_{verdict}", n=count, figures=figures, found=own)

    if found.problems:
        tell("problem")
        writer.tell("misfit", worst=found.problems[0])
    else:
        writer.tell("no_misfit" if counts else "too_few_playtests", fewest=FEWEST_GAMES)
    tell("fine")
    tell("inconclusive")


def _draw(writer: ChapterWriter, found: Findings) -> None:
    words = writer.words
    by_figure = dict[str, dict[int, Finding]]()
    for each in (each for each in found if each.games >= FEWEST_GAMES):
        by_figure.setdefault(each.name, {})[each.players] = each
    shown = [
        panels.Panel(
            words(f"panel.{figure}"),
            marks,
            bands={n: each.tolerance for n, each in marks.items() if each.tolerance},
        )
        for figure, marks in by_figure.items()
    ]
    rows = {count: words.name("players", count) for count in sorted({n for each in shown for n in each.marks})}
    for number, first in enumerate(range(0, len(shown), _PANELS_IN_A_ROW), 1):
        some = shown[first : first + _PANELS_IN_A_ROW]
        is_off = any(each.verdict == "problem" for panel in some for each in panel.marks.values())
        drawing = panels.dots(some, rows, words, own_scales=True)
        writer.draw(f"people_fit_{number}", drawing, "people_differ" if is_off else "people_alike")


def _likeness(writer: ChapterWriter, fit: Fit) -> None:
    if not fit.playtests.results or (table := fit.likeness()).empty:
        return
    writer.ask("people_like")
    answer = writer.record(Figures("people_distance", "points", ("bots",), table, "observed", played_by=PEOPLE))
    for count in answer.counts:
        first, second, *_ = (each for each in answer.findings if each.players == count)
        is_far = (fit.table.query("players == @count")["verdict"] == "problem").any()
        is_clear = table.query("players == @count")["nearest"].iloc[0] >= _CLEARLY_NEAREST
        key = "least_unlike" if is_far else "most_like" if is_clear else "like_either"
        writer.tell(key, n=count, first=first, second=second)
    writer.draw(answer.name, pictures.dots(answer, writer.words, pictures.zero, ranked=False), "people_distance")


def _agreement(writer: ChapterWriter, fit: Fit, is_own_question: bool = True) -> None:
    if not fit.playtests.choices:
        return
    if is_own_question:
        writer.ask("people_moves")
    answer = writer.record(
        Figures("move_agreement", "share", ("player",), fit.agreement(), "observed", played_by=PEOPLE)
    )
    for count in answer.counts:
        own = answer.by_row(count)
        shares = {name: own[name] for name in ("champion", "expert", BY_CHANCE)}
        moves = sum(each.moves for each in fit.playtests.choices if each.players == count)
        writer.tell("agreement", n=count, moves=moves, **shares)
    writer.remark("agreement")
    if is_own_question:
        writer.draw(answer.name, pictures.dots(answer, writer.words, ranked=False), "move_agreement")
