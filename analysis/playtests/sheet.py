"""A sheet of results, with a column for each seat or a row for each player."""

from collections import Counter

from analysis.playtests.columns import read_columns
from analysis.playtests.entrants import EntrantReader, is_present, is_yes, mark_starter, refuse_places_for_seats
from analysis.playtests.grouping import games_in
from analysis.playtests.headings import SCORES, fit
from analysis.playtests.plays import (
    Entrant,
    Play,
    Unusable,
    check_scored,
    no_such_title,
    put_in_order,
    result_of,
    wanted_titles,
)
from analysis.playtests.results import Result
from analysis.playtests.summaries import Summaries
from analysis.playtests.unread import refuse_unread_results
from sims.errors import InputError, quoted, within
from sims.files.left_out import LeftOut
from sims.files.numbers import whole
from sims.files.tables import Row, Table, fits_of
from sims.files.text import fold, loose
from sims.files.workbooks import Sheet
from sims.rules.schema import Ruleset

_ENDINGS = {
    "restaurants": "restaurants enoughrestaurants restaurantes restaurantescolocados",
    "terraces": "terraces terracesusedup rows terrazas terrazasagotadas",
    "board_full": "boardfull fullboard tablerolleno",
    "round_limit": "roundlimit stalled estancada",
    "rounds": "rounds lastround rondas ultimaronda",
}


class ResultSheet:
    """The games of one sheet. With a column of titles it is a log, whose plays with no result are left out."""

    def __init__(self, sheet: Sheet, ruleset: Ruleset, title: str | None, left_out: LeftOut) -> None:
        """Reads the whole sheet into `games`, and notes in `left_out` the rows and cells that it does not use."""
        self.games: list[tuple[Play, Result]] = []
        self._ruleset = ruleset
        self._left_out = left_out
        self._table = table = Table(sheet, min(fits_of(sheet, fit)), left_out)
        self._columns = columns = read_columns(table, wanted_titles(title))

        self._narrow_to(title)
        Summaries(table, columns).leave_out()
        self._leave_out_remarks()
        games = self._rows_by_game()
        reader = EntrantReader.for_games(games, columns)
        for rows in games:
            try:
                self._read_game(rows, reader)
            except Unusable as error:
                if not columns.is_log and error.why not in ("unscored", "ignored"):
                    raise
                for row in rows:
                    table.leave_out(row, error.why)
        refuse_unread_results(table, columns)
        refuse_places_for_seats(table, columns, [result for _, result in self.games])
        table.finish(columns.doubts)

    def _narrow_to(self, title: str | None) -> None:
        """Leaves out the rows of other board games, if the sheet is a log that names the title of each play."""
        columns = self._columns
        wanted = wanted_titles(title)
        rows_by_title = Counter[str]()
        if not columns.is_log:
            if title is not None:
                raise InputError(f"no column names each play's game, so --title {quoted(title)} cannot pick any")
            return
        row_title = ""
        game = ""
        for row in self._table.rows:
            label = "" if columns.seats else columns.text(row, "play") + columns.text(row, "game")
            goes_on = not columns.seats and label in ("", game)
            row_title = columns.text(row, "title") or (row_title if goes_on else "")
            game = label or game
            rows_by_title[row_title] += 1
            if loose(row_title) not in wanted:
                why = "other_title" if row_title else "no_title"
                self._table.leave_out(row, why, [row_title] if row_title else None)
        del rows_by_title[""]
        if rows_by_title and not self._table.rows:
            raise InputError(f"{no_such_title(title, rows_by_title)}. If all are of this game, head that column Notes")

    def _leave_out_remarks(self) -> None:
        """Leaves out lines such as `Second evening` among the names, where every real row has its game."""
        labels = self._columns.of_fields("play", "game", "seat")
        rows = self._table.rows
        alone = {row.index for row in rows if len(row.cells) - row.cells.count("") == 1}
        if labels and all(any(map(row.shown, labels)) for row in rows if row.index not in alone):
            for row in rows:
                if row.index in alone and self._columns.text(row, "name"):
                    self._table.leave_out(row, "remark")

    def _rows_by_game(self) -> list[list[Row]]:
        """Groups the rows by game. A row with only a date or a game's number heads those beneath it, and is dropped."""
        columns = self._columns
        table = self._table
        of_a_game = columns.of_fields(*SCORES, "name", "seat", "rounds", "ending", "players")
        for row in table.rows:
            table.refuse_overflow(row)
        remarks = {row.index: row for row in table.rows if not any(map(row.shown, of_a_game))}
        has_a_row_per_game = bool(columns.seats)
        games = [[row] for row in table.rows] if has_a_row_per_game else games_in(table, columns, remarks.keys())
        for row in remarks.values():
            table.leave_out(row, "remark")
        return [game for game in games if game[0].index not in remarks]

    def _read_game(self, rows: list[Row], reader: EntrantReader) -> None:
        """Adds the game in these rows to `games`, or raises `Unusable` if it is marked as ignored or badly scored."""
        if any(is_yes(row, place) for row in rows for place in self._columns.of_fields("ignored")):
            raise Unusable("ignored", "")
        entrants = reader.of_game(rows)
        if not any(entrant.has_points for entrant in entrants):
            raise Unusable("unscored", "")
        play = Play(self._present(entrants, rows))
        check_scored(play, self._ruleset)
        self._read_shared_cells(play, rows)
        has_bad_seats = not put_in_order(play)
        result = result_of(play, self._ruleset)
        if has_bad_seats:
            self._leave_out_seats(play, rows)
        sources = [(name, value) for entrant in play.entrants for name, value in entrant.sources.items()]
        lost = [f"{name} {value}" for name, value in sources if name not in result.parts]
        if lost:
            self._left_out.add("some_sources", "row", rows[0].number, lost)
        self.games.append((play, result))

    def _present(self, entrants: list[Entrant], rows: list[Row]) -> list[Entrant]:
        """Returns the entrants who took part, which are those with a score or a name, and not the empty seats.

        It raises `Unusable` if the Players column gives another number of them.
        """
        columns = self._columns
        said = self._said_players(rows)
        last = max(index for index, entrant in enumerate(entrants) if entrant.has_points or entrant.name)
        present: list[Entrant] = []
        for index, entrant in enumerate(entrants):
            is_needed = None if said is None else len(present) < said
            if is_present(entrant, is_last=index >= last, is_needed=is_needed, columns=columns):
                present.append(entrant)
            elif entrant.score is not None or entrant.sources or (entrant.seat is not None and not columns.are_seats):
                self._left_out.add("empty_seat", "cell", entrant.place.split()[-1])
        if said not in (None, len(present)):
            cause = f"Players says {said}, but the game has {len(present)} scores"
            raise Unusable("bad_scores", f"row {rows[0].number}: {cause}")
        return present

    def _said_players(self, rows: list[Row]) -> int | None:
        """Returns the number under `Players`, or None if there is none or that column lists their names."""
        row = self._row_with(rows, "players")
        if not row:
            return None
        text = self._columns.text(row, "players")
        if text.isdecimal():
            return int(text[:9])
        self._table.leave_out_cell(row, self._columns.at("players"), "remark")
        return None

    def _row_with(self, rows: list[Row], field: str) -> Row | None:
        """Returns the first row that fills a field of the whole game, and refuses any other that differs."""
        filled = [row for row in rows if self._columns.text(row, field)]
        for row in filled[1:]:
            if fold(self._columns.text(row, field)) != fold(self._columns.text(filled[0], field)):
                raise row.fault(self._columns.at(field), f"differs from row {filled[0].number} of the same game")
        return filled[0] if filled else None

    def _read_shared_cells(self, play: Play, rows: list[Row]) -> None:
        """Fills in what belongs to the whole game: its label, date, rounds and ending, and who started."""
        columns = self._columns

        def all_of(*fields: str) -> str:
            texts = [columns.text(row, field) for row in rows for field in fields]
            return " / ".join(dict.fromkeys(filter(None, texts)))

        play.label = all_of("play", "game")
        play.date = all_of("date", "group")
        row = self._row_with(rows, "rounds")
        if row:
            play.rounds = self._rounds(row)
        row = self._row_with(rows, "ending")
        if row:
            text = columns.text(row, "ending")
            play.ending = next((key for key, words in _ENDINGS.items() if loose(text) in words.split()), None)
            if play.ending is None:
                cause = f"should be one of {', '.join(_ENDINGS)}, not {quoted(text)}"
                raise row.fault(columns.at("ending"), f"{cause}. If this column is not how games ended, rename it")
        if not mark_starter(play.entrants, rows, columns):
            row = next(row for row in rows if columns.text(row, "starts"))
            if any(entrant.name for entrant in play.entrants) and not columns.is_log:
                cause = f"should be a player's name or seat, not {quoted(columns.text(row, 'starts'))}"
                raise row.fault(columns.at("starts"), cause)
            self._table.leave_out_cell(row, columns.at("starts"), "unused")

    def _rounds(self, row: Row) -> int | None:
        """Reads how many rounds a game lasted. In a log of many titles, 0 means unknown and gives None."""
        place = self._columns.at("rounds")
        text = row.text(place)
        with within(row.place(place)):
            rounds = whole(text)
        if self._columns.is_log and rounds == 0:
            return None
        if rounds < 1:
            raise row.fault(place, f"should be a whole number from 1, not {quoted(text)}")
        return rounds

    def _leave_out_seats(self, play: Play, rows: list[Row]) -> None:
        """Notes that a game's seats are not used. Outside a log, an impossible seat is a slip and is refused."""
        places = self._columns.of_fields("seat", "starts")
        count = len(play.entrants)
        written = [row.shown(place) for row in rows for place in places]
        seats = [entrant.seat for entrant in play.entrants if entrant.seat is not None]
        if not self._columns.is_log and len(set(seats) & set(range(1, count + 1))) < len(seats):
            raise rows[0].fault(places[0], f"this game's seats are {', '.join(written)}, and should be 1 to {count}")
        self._left_out.add("seats", "row", rows[0].number, written)
