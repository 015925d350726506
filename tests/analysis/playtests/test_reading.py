"""Results in the forms that people really keep."""

import json

import openpyxl
import pytest

import banquete as bq
from analysis.playtests.reading import read_playtests
from tests.helpers import FIXTURES, command

RULES = bq.rules("published")
KEPT = FIXTURES / "inputs/playtests"
WIDE = "Date,Seat 1,Seat 2,Seat 3,Rounds,Ending\n3 May,71,64,80,9,restaurants\n4 May,55,60,,11,Terraces used up\n"
GAMES = [((71, 64, 80), 9, "restaurants"), ((55, 60), 11, "terraces")]


def read(text, tmp_path):
    (path := tmp_path / "games.csv").write_text(text, encoding="utf-8")
    return read_playtests(path, RULES).playtests.results


def games(path, **flags):
    """A tuple of scores for a game with seats, and a list for one without."""
    table = bq.playtests(path, rules=RULES, check=True, **flags)
    return [(list if game.seat.isna().all() else tuple)(game.score.tolist()) for _, game in table.groupby("game")]


def typed(tmp_path, text):
    (tmp_path / "games.csv").write_text(text.replace(" / ", "\n"), encoding="utf-8")
    return tmp_path / "games.csv"


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("player_called_max.csv", [[71, 80, 64], [55, 72, 60]]),
        ("two_evenings.csv", [[71, 64], [55, 60], [80, 59], [66, 70]]),
        ("dotted_games.csv", [[71, 64], [55, 60]]),
        ("tie_merged.xlsx", [(71, 64, 80), (55, 60, 60)]),
        ("start_order.csv", [(64, 71), (55, 60)]),
        ("some_seats_blank.csv", [(71, 64), [55, 60]]),
        ("sums.csv", [[71, 64]]),
        ("play_log.csv", [(71, 64, 80), (58, 77, 60)]),
        ("app_export.json", [(64, 71)]),
        ("bgg_ragged.csv", [(71, 60)]),
        ("bgg_expansion.csv", [(71, 60)]),
        ("start_position.json", [(64, 80, 71), (58, 66, 50)]),
        ("game_num.csv", [[55, 69], [60, 66]]),
    ],
)
def test_files_as_people_keep_them(file, expected):
    assert games(KEPT / file) == expected


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("side_by_side.csv", "'Asiento uno' holds numbers, and is not understood"),
        ("packed_scores.csv", "A cell with several scores, or with a name too, is not read"),
        ("bgg_plays.xml", "read as CSV, and not as XML"),
        ("finishing_place.csv", "cell C1: .* could be the finishing place"),
        ("empty_seat_zero.csv", "cell C3: 0 could be a score or an empty seat"),
    ],
)
def test_files_that_need_a_guess_are_refused(file, cause):
    with pytest.raises(bq.InputError, match=cause):
        games(KEPT / file)


def test_a_banner_is_no_game_and_a_game_that_is_two_rows_high_is_one(tmp_path):
    book = openpyxl.Workbook()
    for line in (["Date", "Seat 1", "Seat 2", "Notes"], [2024], ["3 May", 70, 64, "close"], [None, None, None, "fun"]):
        book.active.append(line)
    for cells in ("A2:C2", "A3:A4", "B3:B4", "C3:C4"):
        book.active.merge_cells(cells)
    book.save(tmp_path / "games.xlsx")
    assert games(tmp_path / "games.xlsx") == [(70, 64)]


def test_the_online_games_labels_give_the_points_by_source():
    table = bq.playtests(KEPT / "online_labels.csv", rules=RULES, check=True)
    assert table[["restaurants", "terraces", "objectives", "majorities"]].values.tolist() == [
        [10, 30, 4, 12],
        [12, 20, 5, 8],
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Game,Player,Score / 1,Min,71 / ,Max,64 / 2,Ana,80 / ,Bo,60", [[71, 64], [80, 60]]),
        ("Game,Player,Score / 1,Ana,71 / 1,Bo,64 / 1,Total,135", [[71, 64]]),
        ("Game,Player,Score / 1,Ana,70 / ,Bo,64 / ,Difference,6", [[70, 64]]),
        ("Player 1 score,Player 2 score,Player 3 score (if any) / 70,64,80", [(70, 64, 80)]),
        (
            "Winner,Seat 1,Seat 2 / Max,71,64 / Ana,55,60 / Bo,80,50 / Max,80,64",
            [(71, 64), (55, 60), (80, 50), (80, 64)],
        ),
        ("Stat,Seat 1,Seat 2 / ,71,64 / ,55,66 / Max,71,66", [(71, 64), (55, 66)]),
        ("Seat 1,Seat 2 / 71,64 / 55,60 / 126,124", [(71, 64), (55, 60)]),
        ("Game,Player,Score / 1,Ana,71 / 2,Ana,55 / 1,Bo,64 / 2,Bo,60", [[71, 64], [55, 60]]),
        (
            "Game,Player,Score / 1,Ana,71 / 1,Bo,64 / 2,Ana,45 / 2,Bo,46 / 1,Ana,55 / 1,Bo,60",
            [[71, 64], [45, 46], [55, 60]],
        ),
        ("Player,Game,Score / Ana,1,71 / Bo,1,64 / Second evening,, / Ana,1,55 / Bo,1,60", [[71, 64], [55, 60]]),
        ("Date,Game,Score / 3 May,, / ,1,71 / ,1,64 / 9 May,, / ,1,55 / ,1,60", [[71, 64], [55, 60]]),
        ("Date,Game,Score / 20:01,1,71 / 20:02,1,64", [[71, 64]]),
        ("Game,Score / 1.1,71 / 1.1,64 / 1.10,55 / 1.10,60", [[71, 64], [55, 60]]),
        ("Game,Seat,Score / 1,1,71 / 1,0,64", [(64, 71)]),
        ("Game,Seat,Score / 1,,71 / 1,1,64 / 1,2,50 / 2,1,45 / 2,,46 / 2,,47", [[71, 64, 50], [45, 46, 47]]),
        ("Game,Start player,Score / 1,,71 / 1,x,64", [(64, 71)]),
        ("Game,Player,Table,Score / 1,Ana,x,70 / 1,Bo,x,64 / 1,Ana,y,50 / 1,Di,y,52", [[70, 64], [50, 52]]),
        ("Game,Seat,Group,Score / 1,1,x,70 / 1,2,x,64 / 1,3,y,50 / 1,4,y,52", [(70, 64, 50, 52)]),
        ("Game,Seat 1,Seat 2 / Banquete,70,64 / Banquete + Chefs,50,56", [(70, 64)]),
        ("Game,Seat 1,Seat 2 / 1,70,64 / 2,56,60 / Wins,1,1 / Best,70,64 / May total,9,9", [(70, 64), (56, 60)]),
        ("Game,Seat 1,Seat 2 / 1,70,64 / 2,56,60 / Final,61,75", [(70, 64), (56, 60), (61, 75)]),
        ("Game,Seat 1,Seat 2,First player,,Seat,Wins / 1,70,64,Ana,,1,1", [(70, 64)]),
        ("Jugador 1,Jugador 2,¿Quién empezó? / 70,64,Jugador 2", [(64, 70)]),
        ("Game,Player,Seat,Score,First player / 1,Ana,1,70,Ana / 1,Bo,2,64,Ana", [(70, 64)]),
        ("Game,Seat 1,Seat 2 / 1,70,64 / 2,56,60 / ,126,124", [(70, 64), (56, 60)]),
        ("Game,Score / 1,70 / ”,64 / 2,50 / ”,56", [[70, 64], [50, 56]]),
        ("Seat 1,Seat 2 / 0+12+1+12+4+,64", [(29, 64)]),
        ("Game,Place,Score / 1,1,71 / 1,2,64", [[71, 64]]),
        ("Partida,Puesto,Puntos / 1,1,60 / 1,2,64 / 1,3,50", [(60, 64, 50)]),
        ("Player 1,Score 1,Player 2,Score 2,First player / Ana,71,Bo,64,Bo", [(64, 71)]),
        ("Seat 1,Score 1,Seat 2,Score 2,Seat 3,Score 3 / Ana,71,Bo,0,,0", [(71, 0)]),
        ("Seat 1,Seat 2,Seat 3,Players / 71,64,0,2 / 55,60,0,3 / 0,0,0,", [(71, 64), (55, 60, 0)]),
        ("Seat 1,Seat 2,Minutes,,Mean / 41 + 30,70–6=64,50,,67", [(71, 64)]),
        ("Date,Game,Player,Score / 1,Dinner in Paris,Ana,71 / ,,Bo,64 / 1,Azul,Ana,9 / ,,Bo,8", [[71, 64]]),
        ("Game,Seat 1,Seat 2 / Azul,9,x / DINNER IN PARIS,71,64 / Dinner in Paris,50,", [(71, 64)]),
    ],
)
def test_other_cases_of_each_kind(tmp_path, text, expected):
    assert games(typed(tmp_path, text)) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Game,Player,Score / 1,Ana,71 / 1,Bo,64 / 1,Ana,55 / 1,Cy,60", "cell B4: a player is in this game twice"),
        ("Game,Score / 1,71 / 1,64 / 2,5 / 2,6 / 1,55 / 1,60", "cell A6: this game is also in row 2"),
        ("Game,Player,Score / 1,Ana,71 / ,Bo,64 / ,Max,71", "row 4: it could be a summary"),
        ("Game,Player,Score / 1,Ana,71 / 1,Bo,64 / 1,Cy,", "cell C4: the score is empty"),
        ("Seat 1,Seat 2,Seta 3 / 71,64,80", "holds numbers, and is not understood"),
        ("Seat 1,Seat 2, / 71,64,80", "holds numbers, and is not understood"),
        ("Seat 1,Seat 2 / 71,64 / Seat 2,Seat 1 / 55,60", "cell A3: a second table"),
        ("Seat 1,Seat 2,,, / 71,64,,Ana,Bo / 55,60,,50,40", "column D holds numbers"),
        ("Seat 1,Seat 2 / 71,2026-03-04", "cell B2: should be a whole number"),
        ("Seat 1,Seat 2 / 71,40+20=64", "adds up to 60"),
        ("play ID,game ID,Seat 1,Seat 2 / 1,1,71,64 / 2,2,9,8", "'game ID' could name board games"),
        (
            "Game,Player,Group,Score / 1,Ana,x,70 / 1,Bo,x,64 / 1,Cy,y,50 / 1,Di,y,52",
            "C4: this column may tell games apart",
        ),
        ("Game,Seat 1,Seat 2 / 1,70,64 / 2,56,60 / Times first,1,2", "no game under these rules ends 1, 2"),
        ("Game,Seat 1,Seat 2 / 1,70,64 / 2,56,60 / ,63,62", "row 4: it could be a summary"),
        ("Game,Player,Score / 1,Ana,70 / ,Bo,64 / ,,134 / 2,Ana,50 / ,Bo,56", "row 4: it could be a summary"),
        ("Player 1,Score 1,Player 2,Score 2,First / Ana,70,Bo,64,Bo", "could be who started or who won"),
        ("Juego,Jugador 1,Jugador 2 / Cena en París,70,64 / Catan,10,7", "title=Juego --title NAME"),
        (
            "Game,Restaurants,Terraces,Objectives,Failed,Majorities / 1,1,2,3,-3,4 / 1,1,2,3,0,4",
            "'Failed' holds numbers",
        ),
        ("Player,Score 1,Score 2 / Ana,71,55 / Bo,64,60", "each row could be a game or a player"),
        ("P1,P2,P3,P4" + " / 80,70,60,50" * 4, "could be the finishing place"),
        ("Game,Seat 1,Seat 2 / Azul,9,8 / Catan,10,8 / Azul,7,8", "could name board games, such as 'Azul'"),
        ("Game,Player,Points / 1,Ana,3 / 1,Bo,1", "no game under these rules ends 3, 1"),
        ("Seat 1,Seat 2 / 710,64", "no game under these rules ends 710, 64"),
    ],
)
def test_other_cases_that_need_a_guess(tmp_path, text, cause):
    with pytest.raises(bq.InputError, match=cause):
        games(typed(tmp_path, text))


@pytest.mark.parametrize("file", ["play_log.csv", "app_export.json"])
def test_another_title_can_be_named_but_its_scores_must_be_of_this_game(file, tmp_path):
    renamed = tmp_path / file
    renamed.write_text((KEPT / file).read_text(encoding="utf-8").replace("Dinner in Paris", "Cena"), encoding="utf-8")
    assert games(renamed, title="cena") == games(KEPT / file)
    with pytest.raises(bq.InputError, match="no game with scores that these rules could give"):
        games(KEPT / file, title="another game")
    with pytest.raises(bq.InputError, match=r"no play is of 'Azul'.*'Dinner in Paris' \(\d\), 'Another Game' \(1\)"):
        games(KEPT / file, title="Azul")


def test_a_log_leaves_out_the_plays_that_give_no_result(tmp_path):
    def play(*scores, starter=None, seats=(0, 0, 0), **keys):
        players = [{"score": each, "seatOrder": seat} for each, seat in zip(scores, seats)]
        if starter is not None:
            players[starter]["startPlayer"] = True
        return {"gameRefId": 1, "playerScores": players} | keys

    plays = [
        play("71", 64, "80", seats=(1, 2, 3), starter=1),
        play("71", "64", starter=1),
        play("71", "64", "80", starter=1),
        play("71", "64", ignored=True),
        play("71", "64", usesTeams=True),
        play("71", "64", expansionPlays=[{"gameRefId": 2}]),
        play(None, ""),
        play("71", None),
        play("71", "won"),
        play("71"),
    ]
    titles = [{"id": 1, "name": "Dinner in Paris"}, {"id": 2, "name": "Chefs"}]
    (path := tmp_path / "export.json").write_text(json.dumps({"games": titles, "plays": plays}))
    assert games(path) == [(64, 80, 71), (64, 71), [71, 64, 80]]
    assert {each.why: "".join(each.places) for each in read_playtests(path, RULES).playtests.left_out} == {
        "seats": "3", "ignored": "4", "teams": "5", "other_title": "6", "unscored": "7", "bad_scores": "89",
        "player_count": "10",
    }  # fmt: skip
    assert games(path, title="Dinner in Paris + Chefs") == [[71, 64]]


def test_check_prints_the_games_and_says_what_it_left_out(tmp_path):
    path = typed(tmp_path, "Game,Player,Seat,Score,Notes / 1,=Ana,2,71,close / 1,Bo,1,64, / 2,Ana,,55, / 2,Bo,,-6,")
    result = command("playtests", path, "--check", cwd=tmp_path)
    assert result.stdout == 'game,seat,score,player,label\n1,1,64,Bo,1\n1,2,71,"\'=Ana",1\n2,,55,Ana,2\n2,,-6,Bo,2\n'
    assert result.stderr == f"{path}: left out column E, 'Notes' (not used): 'close'\n"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "text",
    [
        WIDE,
        "Our games\n\nPuesto 1;Puesto 2;Puesto 3;Rondas;Final\n"
        "71;64;80,0;9;restaurantes\n55;60;-;11;terrazas\nMedia;62;80;10;\n",
        "Seat 1,Score 1,Seat 2,Score 2,Seat 3,Score 3,Rounds,End\n"
        "Ana,71,Bo,64,Cy,80,9,restaurants\nMax,55,Bo,60,,,11,terraces\n",
        "Game,Player,Seat,Score,Rounds,Ending\n"
        "1,Bo,2,64,9,restaurants\n,Ana,1,71,,\n,Max,3,80,,\n2,A,1,55,11,terraces\n2,B,2,60,11,\n",
        "Name,Seat,Total,Rounds,Ending\n"
        "Max,1st,71,9,restaurants\nb,2nd,64,,\nc,3rd,80,,\n\nMin,1st,55,11,terraces\nb,2nd,60,,\n",
    ],
)
def test_a_sheet_is_read_in_any_of_its_shapes(text, tmp_path):
    assert [(each.totals, each.rounds, each.ending) for each in read(text, tmp_path)] == GAMES


def test_points_by_source_add_up_to_the_score(tmp_path):
    (game,) = read("Game,Restaurants,Terrace points,Objectives,Majorities\n1,10,30,−4,12\n1,12,20,5,8\n", tmp_path)
    assert (game.totals, game.parts["objectives"], game.seats_known) == ((48, 45), (-4, 5), False)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a,b\n1,2\n", "no column holds a final score"),
        ("Seat 1,Seat 2\n", "no game with scores"),
        ("Seat 1,Seat 2\n50,4o\n", "row 2, cell B2: should be a whole number, not '4o'"),
        ("Seat 1,Seat 2\n50,40.5\n", "row 2, cell B2: should be a whole number"),
        ("Seat 1,Seat 2\n50,40,5\n", "cell C2: the row has more cells than there are headings"),
        ("Seat 1,Seat 2,Seat 3\n50,,40\n", "cell B2: the score is empty"),
        ("Seat 1,Seat 2,Seat 2\n50,40,30\n", "head the same thing"),
        ("Seat 1,Seat 2\n50,\n", "cell A2: this game has only one score"),
        ("Seat 1,Seat 2,Players\n50,40,3\n", "says 3, but the game has 2 scores"),
        ("Seat 1,Seat 2,Ending\n50,40,bedtime\n", "should be one of restaurants, terraces"),
        ("Game,Seat,Score\n1,1,50\n1,1,40\n", "seats should be 1 to 2, each once"),
        (
            "Game,Score,Restaurants,Terraces,Objectives,Majorities\n1,50,1,2,3,4\n1,10,1,2,3,4\n",
            "is 50, but its points by source add up to 10",
        ),
    ],
)
def test_a_sheet_that_could_be_misread_is_refused(text, said, tmp_path):
    with pytest.raises(bq.InputError) as refused:
        read(text, tmp_path)
    assert said in str(refused.value) and "games.csv" in str(refused.value)
