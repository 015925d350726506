"""The files of a prototype."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reports.box.score_sheet import score_workbook
from reports.prototype.document import document
from reports.prototype.order import Order
from reports.typesetting import typesetter, working_folder
from reports.wording import Words
from sims.files.output import remove_other_answers, write_beside_edits

PAPERS = {"a4": "a4", "letter": "us-letter"}  # with Typst's name for each
# Tabletop Simulator takes up to 10 × 7 pictures, at least 2 × 2, and shows the last for a card that is hidden.
_ACROSS = 10
_DOWN = 7
_PIXELS_PER_INCH = 165  # ten cards are then just under its 4,096 pixels


@dataclass(repr=False)
class Prototype:
    path: Path  # the folder
    pdf: Path
    scores: Path
    tabletop: list[Path]  # the pictures for Tabletop Simulator

    def __repr__(self) -> str:
        return "\n".join(map(str, [*self.tabletop, self.scores, self.pdf]))


def write_prototype(
    order: Order, words: Words, paper: str, folder: Path, command_to_read: Callable[[Path], str]
) -> Prototype:
    workbook = score_workbook(order.ruleset, len(order.seats), words)
    scores = write_beside_edits(folder / "scores.xlsx", workbook, trust_unlisted=False)
    content = document(order, words, command_to_read(scores))
    content["paper"] = PAPERS[paper]
    sheets = _tabletop_sheets(content["decks"])
    with working_folder() as working:
        typeset = typesetter(Path(__file__).parent, content | {"sheets": list(sheets.values())}, working)
        pdf = typeset("prototype.typ")
        drawn = typeset("tabletop.typ", format="png", ppi=_PIXELS_PER_INCH)

    tabletop = []
    for name, picture in zip(sheets, drawn if isinstance(drawn, list) else [drawn]):
        tabletop.append(write_beside_edits(folder / "tabletop" / name, picture, trust_unlisted=False))
    remove_other_answers(folder / "tabletop", tabletop, names=r".*\.png")
    return Prototype(folder, write_beside_edits(folder / "prototype.pdf", pdf, trust_unlisted=False), scores, tabletop)


def _tabletop_sheets(decks: list[dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """Gives each picture by its file's name, which holds what the import asks for: the grid, and the cards in it."""
    sheets: dict[str, dict[str, Any]] = {}
    most = _ACROSS * _DOWN - 1
    for deck in decks:
        cards = sum(card["copies"] for card in deck["cards"])
        for part, first in enumerate(range(0, cards, most), 1):
            count = min(most, cards - first)
            across = max(2, min(_ACROSS, count // 2 + 1))
            down = max(2, count // across + 1)
            name = deck["kind"] if cards <= most else f"{deck['kind']}-{part}"
            sheet = {"deck": deck, "first": first, "count": count, "across": across, "down": down}
            sheets[f"{name}-{across}x{down}-{count}-cards.png"] = sheet
        sheets[f"{deck['kind']}-back.png"] = {"deck": deck, "first": 0, "count": 0, "across": 1, "down": 1}
    return sheets
