"""What the columns of a sheet of results hold, in English or Spanish."""

import re
from functools import lru_cache
from typing import NamedTuple

from sims.files.text import bare_heading
from sims.rules.vocabulary import SCORE_PARTS

SOURCES = (*SCORE_PARTS, "bonus")
SCORES = ("score", *SOURCES)
OF_A_PLAYER = ("", "player", "seat", "starts", *SCORES)
_WORDS = {
    "seat": "seatno seatnumber seatorder turnorder playorder startorder startposition startingposition order went "
    "asiento silla puesto orden ordendeturno ordendejuego posicioninicial",
    "starts": "startplayer startingplayer firstplayer starter wentfirst whowentfirst started whostarted "
    "jugadorinicial primerjugador empieza empezo quienempieza quienempezo",
    "score": "total points finalscore totalscore totalpoints pts vp vps totalvp victorypoints "
    "pv ptos puntos puntuacion puntuacionfinal",
    "play": "playid playno match matchid partida",
    "game": "gameno gamenum gamenr gameid gamenumber juego",
    "title": "gamename gametitle objectname boardgame nombredeljuego",
    "date": "playdate day evening night session sessionid week event tournament "
    "fecha dia noche sesion jornada semana evento torneo",
    "group": "table grupo mesa",
    "ignored": "incomplete nowinstats ignoreforstats incompleta",
    "unordered": "orderunknown ordendesconocido",
    "rounds": "roundsplayed rondas",
    "minutes": "mins duration playtime minutos duracion",
    "ending": "end endreason endedby endcondition final fin",
    "players": "playercount nplayers numplayers numberofplayers howmanyplayers jugadores numerodejugadores",
    "restaurants": "restaurant restaurantes",
    "terraces": "terrace terrazas",
    "objectives": "objective objetivos objetivo",
    "majorities": "majority mayorias mayoria",
    "bonus": "bonuses bonificacion",
    "player": "name playername username who participant tester nombre jugador quien participante probador",
    # These may hold numbers, but never a score, a seat or a game.
    "ignore": "place rank pos win wins won winner best margin new rating age color colour location time notes comments "
    "userid mean average avg sum lugar posicion ganador victorias diferencia edad notas comentarios media suma",
}
_MEANINGS = {word: field for field, words in _WORDS.items() for word in (field, *words.split())}
_SEAT = r"(?:seat|player|puesto|asiento|jugador|p|s|j)"
AROUND_A_SOURCE = r"^cartas?de|(built|cards?|construid[oa]s)$"  # as the online game labels its score sheet


class Column(NamedTuple):
    field: str  # empty for a seat's own column, which holds its score unless another does
    seat: int | None = None  # from 0


@lru_cache(maxsize=10_000)
def column_of(heading: str) -> Column | None:
    """Returns what a heading means, or None if it is not understood."""
    text = bare_heading(heading)
    if _field(text):
        return Column(_field(text))
    for pattern in (rf"(\D*?){_SEAT}(\d\d?)(\D*)", rf"()(\d)(?:st|nd|rd|th|er|o|a){_SEAT}(\D*)", r"(\D+)(\d)()"):
        match = re.fullmatch(pattern, text)
        if match:
            rest = match[1] + match[3]
            if not rest or _field(rest) in (*OF_A_PLAYER[1:], "ignore"):
                return Column(_field(rest), int(match[2]) - 1)
    return None


def fit(line: list[str]) -> int:
    """Counts the headings in a line, or gives 0 unless they include scores for several seats, or one and its game."""
    columns = set(filter(None, map(column_of, line)))
    fields = {field for field, seat in columns if seat is None}
    seats = {seat for field, seat in columns if field in ("", *SCORES) and seat is not None}
    has_a_row_for_each_player = fields & set(SCORES) and fields & {"play", "game", "title", "seat"}
    return len(columns) if has_a_row_for_each_player or len(seats) > 1 else 0


def _field(text: str) -> str:
    bare = re.sub(r"^(pointsfrom|puntosde|puntospor)|(points|pts|score)$", "", text)
    source = _MEANINGS.get(re.sub(AROUND_A_SOURCE, "", bare), "")
    return _MEANINGS.get(text) or (source if source in (*SCORES, "bonus") else "")
