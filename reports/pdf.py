"""Sets chapters as a PDF with Typst."""

import json
import shutil
import tempfile
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import matplotlib
import typst

import sims
from analysis.checks.evidence import Evidence
from reports.chapter import Chapter, Section
from reports.front_page import Part
from reports.wording import Words
from sims.errors import BanqueteError
from sims.rules.loading import SHIPPED, differences, load_ruleset

_TEMPLATE = Path(__file__).with_name("report.typ")
_METHOD = ("players", "intervals", "deals", "verdicts", "experiments", "tolerances")


def typeset(
    title: str, front: list[Part], chapters: Iterable[Chapter], evidence: Evidence, words: Words, command: str
) -> bytes:
    run = evidence.run
    rules = run.ruleset.name
    if rules in SHIPPED and run.ruleset != load_ruleset(rules):
        rules = words("report.modified", rules=rules)
    subtitle = words("report.subtitle", rules=rules, games=len(run), counts=words.listed(evidence.counts))
    try:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            document = {
                "lang": words.lang,
                "title": title,
                "subtitle": subtitle,
                "footer": f"Banquete · {title} · {rules}",
                "contents": words("report.contents"),
                "how_to_read": words("report.how_to_read"),
                "front": [asdict(part) for part in front],
                "chapters": [
                    {"title": chapter.title, "sections": [_section(each, folder) for each in chapter.sections]}
                    for chapter in chapters
                ],
                "method": _method(evidence, words, command),
            }
            (folder / "document.json").write_text(json.dumps(document), encoding="utf-8")
            # Fonts come with Typst and matplotlib, so the PDF looks the same on every machine.
            fonts = [str(Path(matplotlib.get_data_path(), "fonts", "ttf"))]
            source = shutil.copyfile(_TEMPLATE, folder / _TEMPLATE.name)
            return bytes(typst.compile(str(source), font_paths=fonts, ignore_system_fonts=True))  # type: ignore[arg-type]
    except OSError as error:
        raise BanqueteError(f"cannot write the report's working files: {error.strerror}. The games are kept") from None


def _section(section: Section, folder: Path) -> dict[str, Any]:
    rows: list[list[dict[str, Any]]] = []
    for chart in section.charts:
        path = folder / f"{len(list(folder.iterdir()))}.svg"
        path.write_bytes(chart.saved("svg"))
        if not rows or sum(each["share"] for each in rows[-1]) + chart.share > 1:
            rows.append([])
        rows[-1].append({"file": path.name, "share": chart.share, "height": chart.height, "title": chart.title})
    findings = [
        {
            "verdict": each.verdict,
            "label": each.label,
            "text": each.text,
            "span": each.span,
            "more": each.more,
        }
        for each in section.shown
    ]
    sheets = [asdict(sheet) for sheet in section.sheets]
    return {
        "question": section.question,
        "findings": findings,
        "notes": section.notes,
        "charts": rows,
        "sheets": sheets,
    }


def _method(evidence: Evidence, words: Words, command: str) -> dict[str, Any]:
    run = evidence.run
    count, nearest = min((len(differences(load_ruleset(name), run.ruleset)), name) for name in SHIPPED)
    facts = {
        "command": command,
        "version": f"Banquete {run.manifest.get('version', sims.__version__)} ({run.manifest['engine']})",
        "seed": str(run.seed),
        "ruleset": words(
            "report.differs_from" if count else "report.same_as", name=run.ruleset.name, rules=nearest, count=count
        ),
    }
    tolerances = evidence.tolerances.model_dump() | dict(zip(("least", "most"), evidence.tolerances.majorities))
    return {
        "title": words("report.method"),
        "paragraphs": [words(f"method.{key}", **tolerances) for key in _METHOD],
        "reproduce": words("report.reproduce"),
        "facts": [(words(f"report.{key}"), value) for key, value in facts.items()],
    }
