"""A chapter: questions, each answered with findings, charts and tables. The PDF, notebooks and terminal show these."""

import html
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from analysis.charts import plots
from analysis.charts.chart import Chart, colour_of
from analysis.findings import Band, Finding, Findings, findings_of, judged
from analysis.intervals import share_interval
from analysis.logs import Logs
from analysis.tally import Measure, Seen, measure, tally
from analysis.tolerances import Tolerances
from analysis.wording import Words
from sims.errors import unknown
from sims.runs.run import Run

if TYPE_CHECKING:
    from matplotlib.figure import Figure

EXPERIMENTS = "experiments"  # a study's other runs are kept in this folder of its main run
_MOST_PROBLEMS_SHOWN = 5


@dataclass(frozen=True)
class Sheet:
    """A table as it is printed."""

    caption: str
    header: list[str]
    rows: list[list[str]]
    text_columns: int = 1  # the rest hold numbers


@dataclass
class Section:
    question: str
    shown: Findings = field(default_factory=Findings)
    notes: list[str] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)


@dataclass
class Chapter:
    title: str
    findings: Findings = field(default_factory=Findings, repr=False)
    tables: dict[str, pd.DataFrame] = field(default_factory=dict, repr=False)
    charts: dict[str, Chart] = field(default_factory=dict, repr=False)
    sections: list[Section] = field(default_factory=list, repr=False)

    @property
    def highlights(self) -> Findings:
        """The findings that the PDF prints."""
        return Findings(finding for section in self.sections for finding in section.shown)

    def plot(self, name: str, ax: Any = None) -> "Figure":
        if name not in self.charts:
            raise unknown("chart", name, self.charts)
        return self.charts[name](ax)

    def __str__(self) -> str:
        parts = [self.title.upper()]
        for section in self.sections:
            parts += ["", section.question, *(f"  {line}" for line in (*section.shown, *section.notes))]
        return "\n".join(parts)

    def _repr_html_(self) -> str:
        parts = [f"<h3>{html.escape(self.title)}</h3>"]
        for section in self.sections:
            parts += [f"<h4>{html.escape(section.question)}</h4>", section.shown._repr_html_()]
            parts += [f"<p>{html.escape(note)}</p>" for note in section.notes]
        return '<div class="tex2jax_ignore mathjax_ignore">' + "".join(parts) + "</div>"


@measure("points")
def _every_game(logs: Logs) -> Seen:
    return Seen(logs.games, np.ones(len(logs.games)))


Judge = Callable[["Inquiry", pd.DataFrame], Band | None]
JUDGES: dict[Measure, Judge] = {}


def judges(measure: Measure) -> Callable[[Judge], Judge]:
    """Gives a measure its tolerance."""
    return lambda judge: JUDGES.setdefault(measure, judge)


@dataclass
class Inquiry:
    """A run, read in one language against one set of tolerances."""

    run: Run
    tolerances: Tolerances = field(default_factory=Tolerances)
    lang: str = "en"

    def __post_init__(self) -> None:
        self.words = Words(self.lang, self.run.ruleset)
        self._experiments: dict[str, Inquiry] = {}

    @cached_property
    def counts(self) -> list[int]:
        """The player counts that were played."""
        return sorted(self.games_by_count)

    @cached_property
    def games_by_count(self) -> dict[int, int]:
        table = self.table(_every_game)
        return dict(zip(table["players"].tolist(), table["games"].tolist()))

    @property
    def detailed_games(self) -> int:
        """How many games the tables `rounds` and `terraces` cover."""
        return min(len(self.run), self.run.manifest["plan"]["detailed_games"])

    @property
    def player_colours(self) -> dict[str, str]:
        return {name: colour_of(index) for index, name in enumerate(self.run.players)}

    def table(self, measure: Measure) -> pd.DataFrame:
        table = tally(self.run, [measure])[measure]
        band = JUDGES[measure](self, table) if measure in JUDGES and len(table) else None
        return judged(table, measure.unit, band)

    def distribution(self, measure: Measure, step: int = 1) -> pd.DataFrame:
        """The share of games with each value of a measure's one key, the empty values between included."""
        (key,), seen = measure.keys, self.table(measure)
        parts = []
        for whole in self.table(_every_game).itertuples():
            mine = seen[seen["players"] == whole.players].set_index(key)["games"]
            games = mine.reindex(range(mine.index.min(), mine.index.max() + 1, step), fill_value=0)
            part = pd.DataFrame(
                {"players": whole.players, key: games.index, "estimate": games.to_numpy() / whole.games}
            )
            # As if a deal's games were all alike, which is the most that clustering can cost.
            part["low"], part["high"] = share_interval(part["estimate"], np.zeros(len(part)), whole.deals)
            parts.append(part)
        return pd.concat(parts, ignore_index=True)

    def experiments(self, prefix: str) -> dict[str, "Inquiry"]:
        """The study's other runs whose names start with a prefix, by the rest of their name."""
        found = {}
        for path in sorted((self.run.path / EXPERIMENTS).glob(f"{prefix}*/manifest.json")):
            name = path.parent.name
            if name not in self._experiments:
                self._experiments[name] = Inquiry(Run(path.parent), self.tolerances, self.lang)
            found[name.removeprefix(prefix)] = self._experiments[name]
        return found

    def experiment(self, name: str) -> "Inquiry | None":
        return self.experiments(name).get("")


@dataclass
class Answer:
    """One measure's table and findings, with ways to pick from them."""

    name: str
    unit: str
    keys: tuple[str, ...]
    table: pd.DataFrame
    findings: Findings

    def __bool__(self) -> bool:
        return bool(self.findings)

    def highest(self, players: int | None = None) -> Findings:
        """For each player count, or for one. A finding that rests on few games does not win by luck."""
        return self._extremes(1, players)

    def lowest(self, players: int | None = None) -> Findings:
        return self._extremes(-1, players)

    def at(self, players: int | None = None, **subject: Any) -> Findings:
        return Findings(
            each
            for each in self.findings
            if players in (None, each.players) and subject.items() <= each.subject.items()
        )

    def problems_or(self, others: Iterable[Finding]) -> Findings:
        return self.findings.problems[:_MOST_PROBLEMS_SHOWN] or Findings(others)

    def _extremes(self, sign: int, players: int | None) -> Findings:
        picked = Findings()
        for count in sorted({each.players for each in self.at(players)}):
            most = max(each.games for each in self.at(count))
            solid = [each for each in self.at(count) if each.games >= min(most, max(30, most / 10))]
            picked.append(max(solid, key=lambda each: sign * each.estimate))
        return picked


class Draft:
    """Builds a chapter, one question at a time."""

    def __init__(self, key: str, inquiry: Inquiry) -> None:
        self.inquiry, self.words = inquiry, inquiry.words
        self.most = max(inquiry.counts)  # where one player count must stand for all
        self._chapter = Chapter(self.words(f"chapter.{key}"))

    def ask(self, question: str) -> None:
        self._chapter.sections.append(Section(self.words(f"ask.{question}")))

    def answer(self, measure: Measure, inquiry: Inquiry | None = None, prefix: str = "") -> Answer:
        """With `inquiry`, the measure is taken on another of the study's runs, and a prefix keeps its ids apart."""
        inquiry = inquiry or self.inquiry
        table = inquiry.table(measure)
        if prefix:  # only the main run passes verdicts; Trust says where the others disagree
            own = self.words.has(f"says.{prefix}{measure.name}")
            table = table.assign(says=prefix * own + measure.name, verdict="info")
        return self.add(prefix + measure.name, measure.unit, measure.keys, table, games=len(inquiry.run))

    def add(
        self, name: str, unit: str, keys: tuple[str, ...], table: pd.DataFrame, basis: str = "observed", games: int = 0
    ) -> Answer:
        table = table if "verdict" in table else table.assign(verdict="info")
        question = self._section.question
        found = findings_of(name, unit, keys, table, self.words, question, games or len(self.inquiry.run), basis)
        self._chapter.findings += found
        self.keep(name, table)
        return Answer(name, unit, keys, table[table["low"].abs() < float("inf")], found)

    def keep(self, name: str, table: pd.DataFrame) -> pd.DataFrame:
        """A table for readers of the chapter, without the working columns."""
        working = ["floor", "ceiling", "reference", "severity", "growth", "says", "what", "old", "new", "start"]
        self._chapter.tables[name] = table.drop(columns=working if "estimate" in table else [], errors="ignore")
        return table

    def show(self, *groups: Iterable[Finding]) -> None:
        shown = self._section.shown
        for group in groups:
            shown += [finding for finding in group if finding not in shown]

    def note(self, key: str, **values: Any) -> None:
        self.say(self.words(f"note.{key}", **values))

    def say(self, sentence: str) -> None:
        self._section.notes.append(sentence)

    def include(self, findings: Iterable[Finding], prefix: str) -> Findings:
        """Findings made elsewhere, under ids of their own."""
        own = Findings(replace(each, id=prefix + each.id, question=self._section.question) for each in findings)
        self._chapter.findings += own
        return own

    def chart(self, name: str, chart: Chart) -> None:
        self._chapter.charts[name] = chart
        self._section.charts.append(chart)

    def dots(self, answer: Answer, headline: Sequence[Finding], axis: str, **options: Any) -> None:
        """An answer's intervals, titled with one of its findings."""
        if headline:
            if answer.keys[0] == "player":
                options.setdefault("colours", self.inquiry.player_colours)
            label = self.words(f"axis.{axis}")
            chart = plots.intervals(
                headline[-1].text, answer.table, self.words, answer.keys, answer.unit, label, **options
            )
            self.chart(answer.name, chart)

    def sheet(
        self, key: str, header: Sequence[str], rows: list[list[str]], text_columns: int = 1, **values: Any
    ) -> None:
        if rows:
            titles = [self.words(f"column.{title}") if self.words.has(f"column.{title}") else title for title in header]
            self._section.sheets.append(Sheet(self.words(f"caption.{key}", **values), titles, rows, text_columns))

    def figures(self, answers: Sequence[Answer], players: int, **subject: Any) -> list[str]:
        """A row of a sheet: each answer's estimate for one subject."""
        found = (answer.at(players, **subject) for answer in answers)
        return [self.words.number(each[0].estimate, each[0].unit) if each else "–" for each in found]

    def done(self) -> Chapter:
        for section in self._chapter.sections:
            if not (section.shown or section.notes or section.charts or section.sheets):
                section.notes.append(self.words("note.nothing_seen"))
        return self._chapter

    @property
    def _section(self) -> Section:
        return self._chapter.sections[-1]


def even_share(players: int) -> float:
    return 1 / players


def zero(players: int) -> float:
    return 0.0
