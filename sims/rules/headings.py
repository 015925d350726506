"""Which column of a designer's sheet holds what."""

import itertools
import re

from sims.files.text import bare_heading, loose

COLUMNS = {
    "resources": ("copies",),
    "pigeons": ("copies", "when", "effects", "label", "only_if", "per", "points_if_kept"),
    "restaurants": (
        "copies", "row", "length", "income", "points", "cost", "on_open", "bonus", "label",
        "powers", "when", "only_if", "per",
    ),
    "rows": ("cost", "points"),
    "objectives": ("points", "kind", "count", "decor", "half", "shape", "needs", "label"),
    "majority_cards": ("majorities",),
}  # fmt: skip
POWERS = ("when", "effects", "on_open", "bonus", "needs", "powers", "only_if", "per")
ON_OPEN = ("onopen", "whenopened", "alabrir")  # headings that give the moment too
OPTIONAL = ("label", "count", "decor", "half", "shape", "points_if_kept", *POWERS)
NOTES = "not[ea]|comment|coment|remark|flavou?r|idea|todo"  # in the headings of columns that hold no rules
_FORMER = {
    "old",
    "former",
    "previous",
    "was",
    "total",
    "per",
    "anterior",
    "antes",
    "por",
}  # they change its meaning
# What a table, or one of its cards, is called. These name a sheet, or the column of names.
TITLES = {
    "resources": "resources recursos resource recurso ingredients ingredientes ingredient ingrediente",
    "pigeons": "pigeons palomas pigeon paloma",
    "restaurants": "restaurants restaurantes restaurant restaurante",
    "rows": "rows filas categories categorias terraces terrazas row fila category categoria",
    "objectives": "objectives objetivos objective objetivo",
    "majority_cards": "majoritycards cartasdemayoria majorities mayorias majoritycard",
}
# The likeliest first: where a sheet has two of them, the earlier counts.
_SYNONYMS = {
    "name": "nombre cardname nombredelacarta title titulo card carta",
    "copies": "copias count qty quantity cantidad ejemplares unidades amount num number numero",
    "row": "fila category categoria",
    "length": "longitud largo size tamano",
    "income": "ingresos ingreso",
    "points": "puntos victorypoints puntosdevictoria vp pv pts",
    "cost": "coste costo costs costes ingredients ingredientes ingredient ingrediente price precio",
    "label": "etiqueta",
    "kind": "tipo type",
    "count": "cantidad cuenta",
    "decor": "decoracion",
    "half": "mitad",
    "shape": "forma",
    "when": "cuando timing momento",
    "effects": "efectos effect efecto ability abilities habilidad power poder",
    "on_open": " ".join(ON_OPEN) + " power poder ability abilities habilidad effects efectos effect efecto",
    "bonus": "bonificacion endbonus",
    "powers": "poderes",
    "points_if_kept": "puntossiseguarda",
    "only_if": "condition condicion solosi",
    "per": "foreach forevery porcada",
    "needs": "requisitos requires requirements necesita",
    "majorities": "mayorias majority mayoria",
}


def holds_list(table: str, column: str) -> bool:
    return column in ("cost", "majorities") or (table == "rows" and column == "points")


def columns_of(table: str, line: list[str], are_whole: bool = False) -> dict[str, list[int]]:
    """For `name` and each column of the table, where it stands. A list may take several, as in `Cost 1`, `Cost 2`.

    A heading with other words round it, such as `Card quantity`, counts where no heading is just the word.
    """
    found: dict[str, list[int]] = {}
    headings = {place: heading[:80] for place, heading in enumerate(line) if heading}
    for spellings_of in [_as_a_whole] if are_whole else [_as_a_whole, _word_by_word]:
        for column in (*COLUMNS[table], "name"):
            if column in found or (spellings_of is _word_by_word and _is_only_a_whole_heading(table, column)):
                continue
            spellings = {place: spellings_of(heading, holds_list(table, column)) for place, heading in headings.items()}
            for title in _titles_of(table, column):
                places = [place for place in headings if title in spellings[place]]
                if places:
                    plain = [place for place in places if loose(headings[place]) == title]
                    found[column] = plain if plain and not holds_list(table, column) else places
                    headings = {place: heading for place, heading in headings.items() if place not in places}
                    break
    return found


def _is_only_a_whole_heading(table: str, column: str) -> bool:
    is_common_word = column in ("only_if", "per") or (table, column) == ("restaurants", "when")
    return is_common_word or (column in OPTIONAL and column not in POWERS)


def _titles_of(table: str, column: str) -> list[str]:
    return [loose(column), *_SYNONYMS[column].split(), *(TITLES[table].split() if column == "name" else ())]


def _as_a_whole(heading: str, may_be_numbered: bool) -> list[str]:
    return [bare_heading(heading).rstrip("0123456789" if may_be_numbered else "")]


def _word_by_word(heading: str, may_be_numbered: bool) -> list[str]:
    words = list(map(loose, re.findall(r"[^\W\d_]+", heading)))
    is_a_heading = len(words) <= 4 and not re.search(NOTES, heading.lower()) and not _FORMER & set(words)
    return [*words, *map("".join, itertools.pairwise(words))] if is_a_heading else []


def fit(table: str, line: list[str]) -> int:
    """How well a line serves as the headings. 0 if it does not."""
    found = columns_of(table, line) if sum(map(bool, line)) > 1 else {}
    return len(found) if "name" in found and columns_of(table, line, are_whole=True) else 0
