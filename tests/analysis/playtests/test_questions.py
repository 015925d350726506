"""A sheet that does not say what it holds is refused, and the refusal prints the flags that get it read."""

import json
import re
import shlex

import openpyxl
import pytest

import banquete as bq
from tests.analysis.playtests.test_reading import KEPT, RULES, games, typed
from tests.helpers import command


def answered(path, case):
    """Reads a refused sheet again, with the flags that the refusal gives for this case."""
    with pytest.raises(bq.InputError) as refused:
        games(path)
    words = shlex.split(re.search(rf"if [^\n]*{case}[^\n]*, add: (.*)", str(refused.value))[1])
    pairs = list(zip(words[::2], words[1::2]))
    rows = [value for flag, value in pairs if flag == "--ignore-rows"]
    return games(path, column=[value for flag, value in pairs if flag == "--column"], ignore_rows="".join(rows))


@pytest.mark.parametrize(
    ("file", "case", "expected"),
    [
        ("score_pad.csv", "its total or its last", [(56, 45, 40)]),
        ("running_score.csv", "its total or its last", [(52, 47, 55)]),
    ],
)
def test_what_was_misread_is_asked_about(file, case, expected):
    assert answered(KEPT / file, case) == expected


def test_a_leagues_points_are_never_the_scores():
    path = KEPT / "league_points.csv"
    with pytest.raises(bq.InputError, match=r"(?s)--column score=VPs.*--column Round=ignore"):
        games(path)
    assert games(path, column=["score=VPs", "Round=ignore"]) == [(65, 50), (45, 58)]
    with pytest.raises(bq.InputError, match="no game under these rules ends 3, 1"):
        games(path, column=["score=Points", "Round=ignore"])


@pytest.mark.parametrize(
    ("text", "case", "expected"),
    [
        ("Date,Ana,Bo / 3 May,71,64 / 4 May,55,60", "no known order", [[71, 64], [55, 60]]),
        ("Date,Ana,Bo / 3 May,71,64 / 4 May,55,60", "order of play", [(71, 64), (55, 60)]),
        ("Round,Seat 1,Seat 2 / 1,20,30 / 2,25,10 / 3,15,12", "add up", [(60, 52)]),
        ("Round,Game,Score / 1,1,70 / 1,1,64", "changes no result", [[70, 64]]),
        ("Game,Seat 1,Seat 2 / 1,70,64 / 2,56,60 / Top,70,64", "no game", [(70, 64), (56, 60)]),
        ("Partida,Puesto,Puntos / 1,1,60 / 1,1,60 / 1,3,50", "not the order", [[60, 60, 50]]),
        (
            "Date,Name,Terr.,Total / 3 May,Ana,35,83 / ,Bo,34,59 / 4 May,Ana,9,55 / ,Bo,9,39",
            "Date",
            [[83, 59], [55, 39]],
        ),
    ],
)
def test_the_printed_flags_get_a_sheet_read(tmp_path, text, case, expected):
    assert answered(typed(tmp_path, text), case) == expected


def test_the_flags_work_in_the_command_and_name_a_heading_that_is_not_there(tmp_path):
    path = typed(tmp_path, "Game,Round,Tally / 1,9,70 / 1,9,64")
    flags = ["--column", "score=Tally", "--column", "Round=ignore"]
    assert command("playtests", path, "--check", *flags, cwd=tmp_path).stdout.startswith("game,seat,score,label\n1,,70")
    with pytest.raises(bq.InputError, match=r"unknown heading 'Taly'.*Tally"):
        games(path, column="score=Taly")


def test_the_new_sheet_is_read_whole_once_it_is_filled_in(tmp_path, caplog):
    path = tmp_path / "scores.xlsx"
    bq.playtests(new=path, rules=RULES)
    book = openpyxl.load_workbook(path)
    for column, value in enumerate(["3 May", 71, 64, 80, None, 9, 50, "restaurants"], 1):
        book.active.cell(2, column, value)
    book.save(path)

    table = bq.playtests(path, rules=RULES, check=True)
    assert table[["seat", "score", "rounds", "minutes"]].values.tolist() == [
        [1, 71, 9, 50],
        [2, 64, 9, 50],
        [3, 80, 9, 50],
    ]
    with pytest.raises(bq.InputError, match="exists"):
        bq.playtests(new=path)


def test_both_exports_keep_their_durations(tmp_path):
    assert set(bq.playtests(KEPT / "play_log.csv", rules=RULES, check=True).minutes) == {50}
    play = {"gameRefId": 1, "durationMin": 65, "playerScores": [{"score": "71"}, {"score": "64"}]}
    path = tmp_path / "export.json"
    path.write_text(json.dumps({"games": [{"id": 1, "name": "Dinner in Paris"}], "plays": [play]}))
    assert set(bq.playtests(path, rules=RULES, check=True).minutes) == {65}


@pytest.mark.parametrize("away", ["-", "away", ""])
def test_someone_who_played_once_is_offered_as_a_player(tmp_path, away):
    lines = ["Date,Ana,Leo,Papá", "1 May,80,83,109", *(f"{day} May,70,{60 + day},{away}" for day in range(2, 8))]
    found = answered(typed(tmp_path, " / ".join(lines)), "no known order")
    assert found == [[80, 83, 109], [70, 62], [70, 63], [70, 64], [70, 65], [70, 66], [70, 67]]


def test_a_guests_score_beside_the_seats_is_asked_about(tmp_path):
    path = typed(tmp_path, "Seat 1,Seat 2,Guest / 80,83,109 / 70,62,ill / 70,63,abroad / 70,64,at work / 70,65,late")
    with pytest.raises(bq.InputError, match="'Guest' holds numbers, and is not understood"):
        games(path)


def test_pairs_of_a_name_and_a_score_are_offered_as_players(tmp_path):
    path = typed(tmp_path, "Date,Name,Score,Name,Score / 1 May,Gwen,68,Frank,101 / 2 May,Ana,70,Gwen,64")
    assert answered(path, "no known order") == [[68, 101], [70, 64]]


def test_scores_that_are_shown_with_decimals_are_offered(tmp_path):
    path = typed(tmp_path, "Fecha;Ana;Leo / 1 May;100,00;99,00 / 2 May;70,00;64,00")
    assert answered(path, "no known order") == [[100, 99], [70, 64]]


@pytest.mark.parametrize("lang", ["en", "es"])
def test_a_game_that_is_copied_in_an_unknown_order_has_no_seats(tmp_path, lang):
    path = bq.playtests(new=tmp_path / "scores.csv", rules=RULES, lang=lang)
    path.write_text(path.read_text() + "1 May,115,77,,,,,,x\n2 May,71,66,,,,,,\n")
    assert games(path) == [[115, 77], (71, 66)]


def test_the_tab_that_a_refusal_offers_is_read_from_any_folder(tmp_path):
    book = openpyxl.Workbook()
    for tab in (book.active, book.create_sheet("June")):
        tab.append(["Seat 1", "Seat 2"])
        tab.append([71, 64])
    book.save(tmp_path / "scores.xlsx")
    with pytest.raises(bq.InputError) as refused:
        games(tmp_path / "scores.xlsx")
    assert games(shlex.split(str(refused.value).split(" or ")[-1])[0]) == [(71, 64)]


def test_a_seat_stays_with_the_game_of_its_date(tmp_path):
    text = "Date,Seat,Score / 1 May,1,80 / 1 May,2,70 / 2 May,3,104 / 2 May,1,86 / 2 May,2,76"
    assert games(typed(tmp_path, text)) == [(80, 70), (86, 76, 104)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Seat,Score / 2,80 / 1,70 / 3,104 / 1,86 / 2,76", "row 4.*the game above or of the one below"),
        ("Player,Seat,Score / Ana,1,80 / Ana,2,70 / Leo,2,66 / Leo,1,86", "a player in this game twice"),
    ],
)
def test_seats_that_do_not_tell_games_apart_are_refused(tmp_path, text, cause):
    with pytest.raises(bq.InputError, match=cause):
        games(typed(tmp_path, text))


@pytest.mark.parametrize(
    "text",
    [
        "Seat,Score / 1,70 / 2,80 / 3,104 / 1,86 / 2,76",
        "Player,Seat,Score / Leo,2,80 / Eva,1,70 / Ana,3,104 / Ana,1,86 / Leo,2,76",
    ],
)
def test_the_order_of_seats_or_a_name_tells_games_apart(tmp_path, text):
    assert games(typed(tmp_path, text)) == [(70, 80, 104), (86, 76)]


@pytest.mark.parametrize("remark", ["1e-2", "5+5=11", "1.000", "62.5"])
def test_an_odd_number_among_remarks_is_left_out(tmp_path, remark):
    text = f"Seat 1,Seat 2,Remark / 71,64,{remark} / 70,60,fun / 66,61,long / 80,62,close"
    assert games(typed(tmp_path, text)) == [(71, 64), (70, 60), (66, 61), (80, 62)]


@pytest.mark.parametrize("headings", ["Player 1,Score 1,Player 2,Score 2", "J1,Pts J1,J2,Pts J2", "Name,Pts,Name,Pts"])
def test_names_beside_scores_are_in_the_order_of_play_only_if_the_user_says_so(tmp_path, headings):
    path = typed(tmp_path, f"{headings} / Ana,60,Bo,71 / Ana,82,Cy,66")
    assert answered(path, "no known order") == [[60, 71], [82, 66]]
    assert answered(path, "in the order of play") == [(60, 71), (82, 66)]


def test_numbered_players_keep_their_names_in_any_order(tmp_path):
    path = typed(tmp_path, "Player 1,Score 1,Player 2,Score 2,Player 3,Score 3 / Ana,71,Bo,0,,0")
    table = bq.playtests(path, rules=RULES, check=True, column=["score=Score 1", "score=Score 2", "score=Score 3"])
    assert table[["player", "score"]].values.tolist() == [["Ana", 71], ["Bo", 0]] and table.seat.isna().all()
    assert answered(path, "in the order of play") == [(71, 0)]


def test_a_starter_is_known_by_the_heading_of_their_scores(tmp_path):
    path = typed(tmp_path, "Helen,Rob,Who started / 74,72,Rob / 60,81,Helen")
    assert answered(path, "no known order") == [(72, 74), (60, 81)]


def test_a_side_table_of_players_does_not_hide_that_each_row_is_a_game(tmp_path):
    path = typed(tmp_path, "Gita,Hugh,,Player,Wins / 84,70,,Gita,1 / 66,90,,Hugh,1")
    assert answered(path, "no known order") == [[84, 70], [66, 90]]


def test_the_final_score_is_offered_where_each_row_has_a_seat(tmp_path):
    path = typed(tmp_path, "Game,Seat,Terrace VP,Final VP / 1,2,35,75 / 1,1,40,81")
    assert answered(path, "'Final VP' is the final score") == [(81, 75)]


def test_two_scores_with_a_dash_are_no_subtraction(tmp_path):
    with pytest.raises(bq.InputError, match="should be a whole number, not '110-60'"):
        games(typed(tmp_path, "Game,Score / 1,110-60 / 1,98-55"))
    assert games(typed(tmp_path, "Game,Score / 1,70-6 / 1,98-12")) == [[64, 86]]


def test_seats_may_be_words(tmp_path):
    assert games(typed(tmp_path, "Partida,Asiento,Puntos / 1,Tercero,60 / 1,Primera,71 / 1,segundo,55")) == [
        (71, 55, 60)
    ]


def test_blocks_that_repeat_their_headings_lose_no_game_once_they_are_numbered(tmp_path):
    text = "Player,Total,Game / Ana,71,1 / Bo,64,1 / Game of 2 May,, / Player,Total, / Ana,55,2 / Bo,60,2"
    assert games(typed(tmp_path, text)) == [[71, 64], [55, 60]]


def test_each_flag_that_leaves_rows_out_counts(tmp_path):
    path = typed(tmp_path, "Seat 1,Seat 2 / 3,1 / 71,64 / 2,2")
    result = command("playtests", path, "--check", "--ignore-rows", "2", "--ignore-rows", "4", cwd=tmp_path)
    assert result.stdout == "game,seat,score\n1,1,71\n1,2,64\n"
