"""People's games beside the bots': where they fit, whom they are like, and how little a few games show."""

from analysis.experiments.playtests.fit import FEWEST_GAMES, Fit
from analysis.experiments.playtests.results import BY_CHANCE
from reports.chapters import pictures, tables
from reports.chapters.writer import ChapterWriter
from reports.charts import panels
from reports.findings import Finding, Findings
from reports.wording import Words

_CLEARLY_NEAREST = 0.9  # of the resamples
_PANELS_IN_A_ROW = 3


def write(writer: ChapterWriter, fit: Fit) -> None:
    words = writer.words
    writer.ask("people_fit")
    found = _recorded(writer, fit)
    for reason, count in fit.playtests.left_out.items():
        writer.remark(f"left_out_{reason}", count=count)
    if any(each.people and len(each.people) < len(each.totals) for each in fit.playtests.results):
        writer.remark("against_bots")
    if found:
        writer.tell("playtests", count=len(fit.playtests.results), source=fit.playtests.source)
        _tell_fit(writer, found)
        writer.remark("people_fit", fewest=FEWEST_GAMES)
        _draw(writer, found)
        rows = [
            [
                _what(words, each),
                str(each.players),
                str(each.games),
                words.figure(each),
                each.span,
                each.row["range"],
                each.label,
            ]
            for each in sorted(found, key=lambda each: each.players)
        ]
        header = ["figure", "players", "games", "people", "interval", "bots_range", "fits"]
        writer.sheet(tables.sheet(words, "playtests", header, rows))
    _likeness(writer, fit)
    _agreement(writer, fit)
    writer.ask("people_reach")
    for reach in fit.reach(writer.evidence.tolerances.seat) if found else ():
        key = "playtest_reach" if reach["games"] >= FEWEST_GAMES else "playtest_too_few"
        writer.tell(key, tolerance=100 * writer.evidence.tolerances.seat, fewest=FEWEST_GAMES, **reach)
    writer.tell("playtest_limits")


def cite(writer: ChapterWriter, fit: Fit) -> None:
    """In a study. A misfit is no problem of the game, but a reason to doubt the verdicts."""
    writer.ask("people_fit")
    if found := _recorded(writer, fit, kind=""):
        writer.tell("playtests", count=len(fit.playtests.results), source=fit.playtests.source)
        _tell_fit(writer, found)
        writer.remark("people_fit", fewest=FEWEST_GAMES)
    _agreement(writer, fit, is_own_question=False)


def _what(words: Words, finding: Finding) -> str:
    return words(f"figure.{finding.row['figure']}")


def _recorded(writer: ChapterWriter, fit: Fit, kind: str = "playtest") -> Findings:
    words, found = writer.words, Findings()
    for figures in fit.figures() if fit.playtests.results else ():
        table = figures.table
        sides = [
            [words.number(each, figures.unit, 0.5) for each in pair] for pair in zip(table["floor"], table["ceiling"])
        ]
        table = table.assign(
            says=["people_outside" if each == "problem" else "people" for each in table["verdict"]],
            what=[words(f"figure.{each}") for each in table["figure"]],
            range=[words("common.to").join(dict.fromkeys(pair)) for pair in sides],
        )
        found += writer.add_all([figures._replace(table=table, kind=kind)])[0].findings
    return found


def _tell_fit(writer: ChapterWriter, found: Findings) -> None:
    words = writer.words
    writer.show(found.problems)
    is_judged = any(each.games >= FEWEST_GAMES for each in found)
    writer.tell("misfit" if found.problems else "no_misfit" if is_judged else "too_few_playtests", fewest=FEWEST_GAMES)
    for count in sorted({each.players for each in found if each.games >= FEWEST_GAMES}):
        for verdict in ("fine", "inconclusive"):
            if own := [each for each in found if (each.players, each.verdict) == (count, verdict)]:
                figures = words.listed(_what(words, each) for each in own)
                writer.tell(f"people_{verdict}", n=count, figures=figures, found=own)


def _draw(writer: ChapterWriter, found: Findings) -> None:
    words, by_figure = writer.words, dict[str, dict[int, Finding]]()
    for each in (each for each in found if each.games >= FEWEST_GAMES):
        by_figure.setdefault(each.row["figure"], {})[each.players] = each
    shown = [
        panels.Panel(
            words(f"figure_title.{figure}"),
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
    answer = writer.add("people_distance", "points", ("bots",), table)
    for count in answer.counts:
        first, second, *_ = (each for each in answer.findings if each.players == count)
        is_far = (fit.table.query("players == @count")["verdict"] == "problem").any()
        key = "least_unlike" if is_far else "most_like" if first.row["nearest"] >= _CLEARLY_NEAREST else "like_either"
        writer.tell(key, n=count, first=first, second=second)
    writer.draw(answer.name, pictures.dots(answer, writer.words, pictures.zero, ranked=False), "people_distance")


def _agreement(writer: ChapterWriter, fit: Fit, is_own_question: bool = True) -> None:
    if not fit.playtests.choices:
        return
    if is_own_question:
        writer.ask("people_moves")
    answer = writer.add("move_agreement", "share", ("player",), fit.agreement())
    for count in answer.counts:
        own = answer.by_row(count)
        shares = {name: own[name] for name in ("champion", "expert", BY_CHANCE)}
        writer.tell("agreement", n=count, moves=own["champion"].row["moves"], **shares)
    writer.remark("agreement")
    if is_own_question:
        writer.draw(answer.name, pictures.dots(answer, writer.words, ranked=False), "move_agreement")
