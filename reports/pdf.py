"""Sets an outline as a PDF with Typst."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import sims
from analysis.experiments.study import Study
from reports.chapter import PrintedTable, Scorecard, Section
from reports.charts.chart import Chart
from reports.front.page import Part
from reports.front.setting import players_table, reference_name, rules_name
from reports.outline import Outline, Parts
from reports.typesetting import typesetter, working_folder
from reports.wording import Words
from sims.runs.workers import Workers


def typeset(outline: Outline, study: Study, words: Words, command: str) -> bytes:
    rules = outline.rules or rules_name(study.ruleset, words)
    charts: list[Chart] = []
    document = {
        "lang": words.lang,
        "title": outline.title,
        "subtitle": words("report.subtitle", rules=rules, counts=words.listed(study.counts)),
        "footer": f"Banquete · {outline.title} · {rules}",
        "words": {
            key: words(f"report.{key}")
            for key in ("contents", "guide", "appendix", "method", "limits", "remedy", "reproduce")
        },
        "front": [_part(part) for part in outline.front if part.in_pdf],
        "front_stands_alone": outline.front_stands_alone,
        "story": _sections(outline.story, charts),
        "guide": _sections({"": outline.guide}, charts),
        "appendix": _sections(outline.appendix, charts),
        "method": _method(study, words, command, outline.method),
    }
    with working_folder() as folder:
        _draw(charts, folder, study.store.workers)
        return bytes(typesetter(Path(__file__).parent, document, folder)("report.typ"))


def _draw(charts: list[Chart], folder: Path, workers: Workers) -> None:
    workers = workers if workers.are_running else Workers(1)
    drawings = workers.map(Chart.saved, ((chart, "svg") for chart in charts), len(charts))
    for number, drawing in enumerate(drawings):
        (folder / f"{number}.svg").write_bytes(drawing)


def _part(part: Part) -> dict[str, Any]:
    exhibits = list(map(_exhibit, part.exhibits))
    return {"heading": part.heading, "text": " ".join(part.sentences), "items": part.items, "exhibits": exhibits}


def _exhibit(table: PrintedTable | Scorecard) -> dict[str, Any]:
    if isinstance(table, Scorecard):
        return {"columns": table.columns, "areas": list(table.rows.items())}
    return asdict(table)


def _sections(parts: Parts, charts: list[Chart]) -> list[dict[str, Any]]:
    """Gives the sections as the template reads them. The first of each part carries the part's heading."""
    entries = []
    for heading, sections in parts.items():
        for index, section in enumerate(sections):
            entries.append({"heading": heading if index == 0 else ""} | _section(section, charts))
    return entries


def _section(section: Section, charts: list[Chart]) -> dict[str, Any]:
    """Gives a section as the template reads it, and adds its charts to `charts`, whose order names their files."""
    rows: list[list[dict[str, Any]]] = []
    for chart in section.charts:
        if not rows or sum(placed["share"] for placed in rows[-1]) + chart.share > 1:
            rows.append([])
        rows[-1].append({"file": f"{len(charts)}.svg", "share": chart.share, "title": chart.title})
        charts.append(chart)
    return {
        "byline": section.byline,
        "question": section.question,
        "answer": " ".join(section.answer),
        "remedy": " ".join(section.remedy),
        "steps": section.steps,
        "charts": rows,
        "remarks": " ".join(section.remarks),
        "exhibits": list(map(_exhibit, section.exhibits if section.question else section.printed_tables)),
    }


def _method(study: Study, words: Words, command: str, keys: tuple[str, ...]) -> dict[str, Any]:
    """Returns the data of the PDF's section on method: the players, the paragraphs in `keys`, the report's
    limitations, and the facts that reproduce it.
    """
    run = study.main.run
    facts = {
        "command": command,
        "version": f"Banquete {run.manifest.get('version', sims.__version__)} ({run.manifest['engine']})",
    }
    if "--seed" not in command:
        facts["seed"] = str(run.seed)

    tolerances = study.tolerances.model_dump()
    tolerances["least"], tolerances["most"] = study.tolerances.majorities
    tolerances["reference"] = reference_name(study, words)
    applies = {"players": study.has_strong_play, "other_players": study.has_mixed_play, "tolerances": False}
    unset = {f"limit.{name}" for name in ("rounds", "ending") if not tolerances[name]}
    limits = [key for key in words.messages if key.startswith("limit.") and key not in unset]
    return {
        "players": asdict(players_table(study, words)),
        "paragraphs": [words(f"method.{key}", **tolerances) for key in keys if applies.get(key, True)],
        "limits": [words(key, **tolerances) for key in limits] if "tolerances" in keys else [],
        "facts": [(words(f"report.{key}"), value) for key, value in facts.items()],
    }
