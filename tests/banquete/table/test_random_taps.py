"""Two people and a bot share a tablet for whole games, and the people tap twice at random."""

import random

import pytest

import banquete as bq
from tests.banquete.table.serving import Finger, browser_page, hosted, save, table_in

pytestmark = pytest.mark.browser
PEOPLE = [0, 2]
QUICK = {"players.3.end_restaurants": 5, "rules.starting_income": 4, "rules.end_round": 6}
AIMS = ("#reveal", "#spend", ".target.lit", "[data-open]", '[data-move="build"]', "#dock [data-move]", "#back")
# It notes, after every change to the page, whose turn the page is at and all that it then holds.
WATCHER = """() => {
  window.sightings = [];
  new MutationObserver(() => sightings.push({
    moves: game.state.stamp,
    html: document.body.innerHTML,
    cards: $$(".resource:not(.back, #market *, #offers *, .flying)").map(card => card.dataset.resource),
    pigeons: $$(".card.pigeon").length,
  })).observe(document.body, {subtree: true, childList: true, attributes: true, characterData: true});
}"""
FOUND = """secrets => sightings.splice(0).map(({moves, html, cards, pigeons}) =>
  ({moves, cards, pigeons, named: secrets.filter(name => html.includes(`"${name}"`) || html.includes(`“${name}”`))}))"""
PLACES = """selectors => selectors.map(selector => $$(selector).map(element => {
  const {x, y, width, height} = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}))"""


@pytest.mark.parametrize("seed", [1, 2])
def test_random_quick_taps_show_no_secret_and_play_no_second_move(tmp_path, monkeypatch, seed):
    save(tmp_path, bq.Game(3, "published", seed, set=QUICK), ["Ana", "balanced", "Bea"], PEOPLE, seed)
    table = table_in(tmp_path)
    games = {0: table.store.get("game").game.copy()}  # by their stamps
    put = table.store.put

    def noting(name, session):
        games[session.seating.stamp] = session.game.copy()
        put(name, session)

    def peoples_moves():
        return sum(told.seat in PEOPLE for told in table.store.get("game").story)

    monkeypatch.setattr(table.store, "put", noting)
    chance = random.Random(seed)
    seen = {"hands": 0, "secrets": 0, "pairs": 0, "echoes on a control": 0}
    with hosted(table) as address, browser_page(820, 1180, has_touch=True) as page:
        page.add_init_script("localStorage.pace = 'instant'")
        page.goto(f"{address}#game/game")
        page.wait_for_selector("#reveal")
        page.evaluate(WATCHER)
        keys = page.evaluate(
            "Object.fromEntries(Object.entries(game.kit.objectives).map(([key, {name}]) => [name, key]))"
        )
        finger = Finger(page)
        while page.wait_for_selector(f"{', '.join(AIMS)}, #counted").get_attribute("id") != "counted":
            before = peoples_moves()
            secrets, *aims = page.evaluate(PLACES, ["#hand .objective, #hand .pigeon", *AIMS])
            if secrets and chance.random() < 0.3:
                finger.tap(*chance.choice(secrets))
            x, y = chance.choice(next(places for places in aims if places))
            finger.tap(x, y)
            for _ in range(chance.choice([1, 1, 2])):
                if chance.random() < 0.7:  # otherwise the echo races the answer
                    finger.settle()
                controls = page.evaluate(PLACES, ["#dock button, .target, #undo, #hand .card"])[0]
                is_aimed = controls and chance.random() < 0.6
                near = (x + chance.uniform(-20, 20), y + chance.uniform(-20, 20))
                finger.tap(*chance.choice(controls) if is_aimed else near, after=chance.uniform(0.05, 0.35))
                seen["echoes on a control"] += bool(is_aimed)
            finger.settle()
            assert 0 <= peoples_moves() - before <= 1
            seen["pairs"] += peoples_moves() - before

            for sighting in page.evaluate(FOUND, list(keys)):
                game = games[sighting["moves"]]
                if game.over:
                    continue
                own = game.view() if game.seat in PEOPLE else None
                assert sighting["cards"] in ([], own and own.hand)
                assert sighting["pigeons"] in (0, own and len(own.pigeons))
                seen["hands"] += bool(sighting["cards"])
                for seat in set(PEOPLE) - {game.seat}:
                    hidden = game.view(seat).objectives + game.view(seat).offered
                    assert not set(hidden) & {keys[name] for name in sighting["named"]}
                    seen["secrets"] += len(hidden)
    assert table.store.get("game").game.over and min(seen.values()) > 30, seen
