"""A program that follows the docs keeps working: the names that they show are still there."""

import inspect

import banquete as bq
from banquete import cli

OBJECTS = {
    "run": "games seats objectives majorities restaurants rounds pigeons terraces "
    "table game decisions path manifest ruleset players seed",
    "chapter": "title findings highlights tables charts plot",
    "report": "path pdf run chapters findings tables charts plot",
    "findings": "of problems to_frame",
    "finding": "id question text estimate low high games verdict more_games tolerance basis span",
    "replay": "record legal result steps plot",
    "advice": "table plan plot",
    "ruleset": "name rules players board resources pigeons restaurants rows objectives majority_cards as_data",
}
VIEW = (
    "seat to_move round phase actions_left budget rules hand pigeons objectives offered common_objectives market "
    "discards supply majority_card restaurants seats me history notes imagine scores chances position rng plot"
)
WHERE = "out jobs backend scheduler"
ARGUMENTS = {  # those before the bar may be given by position
    "study": f"| rules games seed depth playtests title reference players seats set lang tolerance {WHERE}",
    "simulate": f"players games | seed rules set {WHERE}",
    "report": "run | lang tolerance jobs backend scheduler",
    "tournament": f"players games | seed rules seats set lang tolerance {WHERE}",
    "compare": f"before after | players games precision other_deals seed rules seats set lang tolerance {WHERE}",
    "sweep": f"keys | players games seed rules seats set lang {WHERE}",
    "balance": f"| rules targets changes reference games seed players seats set lang {WHERE}",
    "price": f"| rules deck seats games seed reference set lang tolerance {WHERE}",
    "tune": f"style | rules seats against games seed set lang {WHERE}",
    "train": f"player | rules seats games broad seed set lang {WHERE}",
    "play": "| rules players set lang port out browser",
    "playtests": f"source | rules check title seed set lang {WHERE}",
    "replay": "source game | record html lang",
    "advise": "record | rollouts seed picture lang",
    "rules": "source | set new",
    "players": "|",
    "export": "folder | format out",
}
IDS = """
seat_win_share/4p/0 mixed_player_win_share/4p/rusher mixed_end_reason_share/4p/terraces mixed_seat_win_share/4p/0
restaurant_strength/4p/grill pigeon_strength/4p/crowd restaurant_reliance/4p/grill row_reliance/4p/small
restaurant_taken/4p/grill row_taken/4p/small pigeon_taken/4p/crowd objective_edge/4p/north
objective_met/4p/north majorities_decide/4p majority_share_of_lead/4p card_seat_spread/4p
viable_routes/4p route_win_share/4p/rusher end_reason_share/4p/terraces mean_rounds/4p
left_when_settled/4p out_of_it/4p
"""


def test_the_commands_keep_their_arguments():
    for name, arguments in ARGUMENTS.items():
        positional, named = (part.split() for part in arguments.split("|"))
        now = list(inspect.signature(getattr(bq, name)).parameters)
        assert name in cli.app and now[: len(positional)] == positional and set(named) <= set(now), name


def test_a_study_keeps_its_documented_ids_and_charts(small_study):
    assert set(IDS.split()) - {each.id for each in small_study.findings} == set()
    assert {"prices", "seat_win_share", "player_win_share", "majority_winning_count"} <= set(small_study.charts)


def test_the_objects_keep_their_attributes(small_study):
    replay = bq.replay(small_study.run, 0)
    objects = {
        "run": small_study.run,
        "chapter": bq.seats(small_study.run),
        "report": small_study,
        "findings": small_study.findings,
        "finding": small_study.findings[0],
        "replay": replay,
        "advice": bq.advise(replay.record | {"moves": []}, rollouts=30),
        "ruleset": bq.rules(),
    }
    missing = [(kind, name) for kind in OBJECTS for name in OBJECTS[kind].split() if not hasattr(objects[kind], name)]
    assert missing == []

    def player(view, moves):
        assert all(hasattr(view, name) for name in VIEW.split())
        assert all(hasattr(moves[0], name) for name in ("verb", "card", "restaurant", "cell"))
        return moves[0]

    assert len(bq.simulate([player, "random"], 1, set={"rules.max_rounds": 2}, jobs=1)) == 1
