"""Which column of a designer's sheet holds what."""

import re

from sims.files.text import loose

COLUMNS = {
    "resources": ("copies",),
    "pigeons": ("copies", "when", "effects", "label"),
    "restaurants": ("copies", "row", "length", "income", "points", "cost", "on_open", "bonus", "label"),
    "rows": ("cost", "points"),
    "objectives": ("points", "kind", "count", "decor", "half", "shape", "needs", "label"),
    "majority_cards": ("majorities",),
}
POWERS = ("when", "effects", "on_open", "bonus", "needs")
OPTIONAL = ("label", "count", "decor", "half", "shape", *POWERS)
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
    "on_open": "onopen whenopened alabrir power poder ability abilities habilidad effects efectos effect efecto",
    "bonus": "bonificacion endbonus",
    "needs": "requisitos requires requirements necesita",
    "majorities": "mayorias majority mayoria",
}


def holds_list(table: str, column: str) -> bool:
    return column in ("cost", "majorities") or (table == "rows" and column == "points")


def columns_of(table: str, line: list[str]) -> dict[str, list[int]]:
    """For `name` and each column of the table, where it stands. A list may take several, as in `Cost 1`, `Cost 2`."""
    found: dict[str, list[int]] = {}
    exact = [loose(cell[:80]) for cell in line if cell]
    places = [index for index, cell in enumerate(line) if cell]
    bare = [loose(re.sub(r"\(.*\)|\[.*\]|\*", "", cell[:80])) for cell in line if cell]  # as in "Points (VP)"
    for column in (*COLUMNS[table], "name"):
        titles = [column, *_SYNONYMS[column].split()]
        if column == "name":
            titles += TITLES[table].split()
        numbered = [[each.rstrip("0123456789#") for each in exact]] if holds_list(table, column) else []
        taken = {index for indexes in found.values() for index in indexes}
        matches = (
            [index for index, heading in zip(places, headings) if heading == title and index not in taken]
            for title in titles
            for headings in (*numbered, exact, bare)
        )
        if indexes := next(filter(None, matches), None):
            found[column] = indexes
    return found


def fit(table: str, line: list[str]) -> int:
    """How well a line serves as the headings. 0 if it does not."""
    found = columns_of(table, line) if sum(map(bool, line)) > 1 else {}
    return len(found) if "name" in found else 0
