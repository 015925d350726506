"""What the columns of a sheet of results hold, in English or Spanish."""

import re
from functools import lru_cache
from typing import NamedTuple

from sims.files.text import loose
from sims.rules.vocabulary import SCORE_PARTS

SOURCES = (*SCORE_PARTS, "bonus")
SCORES = ("total", *SOURCES)
_WORDS = {
    "seat": "seat seatno seatnumber seatorder turnorder playorder startorder startposition startingposition order "
    "asiento puesto orden ordendeturno ordendejuego posicioninicial",
    "starts": "startplayer startingplayer firstplayer starter wentfirst whowentfirst started whostarted "
    "jugadorinicial primerjugador empieza empezo quienempieza quienempezo",
    "total": "total score points finalscore totalscore totalpoints pts vp totalvp victorypoints "
    "puntos puntuacion puntuacionfinal",
    "play": "play playid playno match matchid partida",
    "game": "game gameno gameid gamenumber juego",
    "title": "gamename gametitle objectname boardgame nombredeljuego",
    "date": "date playdate day evening night session week event tournament fecha dia noche sesion semana evento torneo",
    "group": "group table grupo mesa",
    "ignored": "ignored incomplete nowinstats ignoreforstats incompleta",
    "rounds": "rounds round roundsplayed rondas",
    "ending": "ending end endreason endedby endcondition final fin",
    "players": "players playercount jugadores",
    "restaurants": "restaurants restaurant restaurantes",
    "terraces": "terraces terrace terrazas",
    "objectives": "objectives objective objetivos objetivo",
    "majorities": "majorities majority mayorias mayoria",
    "bonus": "bonus bonuses bonificacion",
    "name": "name player playername username who nombre jugador quien",
}
_MEANINGS = {word: field for field, words in _WORDS.items() for word in words.split()}
OF_A_PLAYER = ("", "name", "seat", "starts", *SCORES)
SEAT_WORD = r"(?:seat|player|puesto|asiento|jugador|p|s|j)"
_ORDINAL = r"(?:st|nd|rd|th|er|o|a)"
_AROUND_A_SOURCE = r"^cartas?de|(built|cards?|construid[oa]s)$"  # as the online game labels its score sheet


class Column(NamedTuple):
    field: str  # empty for a seat's own column, which holds its score unless another does
    seat: int | None = None  # from 0


@lru_cache(maxsize=10_000)
def column_of(heading: str) -> Column | None:
    """Returns what a heading means, or None for a column that is not read, such as a comment."""
    text = re.sub(r"[#°?¿\[\]/]", "", loose(heading[:80]))
    field = _field(text)
    if field:
        return Column(field)
    for pattern in (rf"(\D*?){SEAT_WORD}(\d\d?)(\D*)", rf"()(\d){_ORDINAL}{SEAT_WORD}(\D*)", r"(\D+)(\d)()"):
        match = re.fullmatch(pattern, text)
        if match:
            rest = match[1] + match[3]
            if not rest or (_field(rest) and _field(rest) in OF_A_PLAYER):
                return Column(_field(rest), int(match[2]) - 1)
    return None


def may_hold_counts(heading: str) -> bool:
    """Whether a heading, such as `Restaurants built`, could mean how many as well as their points."""
    return bool(re.search(_AROUND_A_SOURCE, loose(heading)))


def scored_seats(columns: set[Column]) -> list[int]:
    """The seats that have a column of their own for scores."""
    return sorted({seat for field, seat in columns if field in ("", *SCORES) and seat is not None})


def fit(line: list[str]) -> int:
    """Counts the headings in a line, or gives 0 if it could not be the sheet's line of headings."""
    columns = set(filter(None, map(column_of, line)))
    fields = {field for field, seat in columns if seat is None}
    has_a_row_for_each_player = fields & set(SCORES) and fields & {"play", "game", "title", "seat"}
    return len(columns) if has_a_row_for_each_player or len(scored_seats(columns)) > 1 else 0


def _field(text: str) -> str:
    bare = re.sub(r"^(pointsfrom|puntosde|puntospor)|(points|pts|score)$", "", text)
    source = _MEANINGS.get(re.sub(_AROUND_A_SOURCE, "", bare), "")
    return _MEANINGS.get(text) or _MEANINGS.get(bare) or (source if source in SOURCES else "")
