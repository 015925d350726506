"""What the columns of a sheet of results hold, in English or Spanish."""

import re
from typing import NamedTuple

from sims.files.text import loose

_WORDS = {
    "seat": "seat puesto asiento turnorder order orden",
    "total": "total score points finalscore totalscore totalpoints pts vp puntos puntuacion puntuacionfinal",
    "game": "game gameno gameid gamenumber match play partida juego",
    "rounds": "rounds round roundsplayed rondas",
    "ending": "ending end endreason endedby endcondition final fin",
    "players": "players playercount jugadores",
    "restaurants": "restaurants restaurant restaurantes",
    "terraces": "terraces terrace terrazas",
    "objectives": "objectives objective objetivos",
    "majorities": "majorities majority mayorias",
    "bonus": "bonus bonuses bonificacion",
    "name": "name player nombre jugador",
}
_MEANINGS = {word: field for field, words in _WORDS.items() for word in words.split()}
_SEAT = r"(?:seat|player|puesto|asiento|jugador|p|s|j)"
_ORDINAL = r"(?:st|nd|rd|th|er|o|a)"


class Column(NamedTuple):
    field: str  # empty for a seat's own column, which holds its score unless another does
    seat: int | None  # from 0


def column_of(heading: str) -> Column | None:
    """None for one that is not read, such as a date."""
    text = re.sub(r"[#°\[\]/]", "", loose(heading))
    if field := _field(text):
        return Column(field, None)
    for pattern in (rf"(.*?){_SEAT}(\d)(\D*)", rf"()(\d){_ORDINAL}{_SEAT}(\D*)", r"(\D+)(\d)()"):
        if (found := re.fullmatch(pattern, text)) and ((rest := found[1] + found[3]) == "" or _field(rest)):
            return Column(_field(rest), int(found[2]) - 1)
    return None


def _field(text: str) -> str:
    bare = re.sub(r"^(pointsfrom|puntosde|puntospor)|(points|pts|score)$", "", text)
    return _MEANINGS.get(text) or _MEANINGS.get(bare, "")
