"""Reads the English of a hint or a lesson, and checks each claim in it by playing the move in the real game."""

import re
from functools import cache

from banquete._table.components import components, table_of
from banquete._table.state import prospects_of
from banquete._table.words import TableWords
from sims.engine.state import NOTHING

NUMBER = r"(\d+|a|one)"
QUOTED = "“([^”]+)”"
REACH = 4


def number(text):
    return 1 if text in ("a", "one") else int(text)


def short_of(hand, cost):
    """Counts the ingredients that a hand cannot pay for, by trying every way to pay."""
    if not cost:
        return 0
    ways = [1 + short_of(hand, cost[1:])]
    for card in set(hand):
        if cost[0] in card.split("/"):
            rest = list(hand)
            rest.remove(card)
            ways.append(short_of(rest, cost[1:]))
    return min(ways)


def beside(cells):
    return {(x + dx, y + dy) for x, y in cells for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0))}


@cache
def kit_for(setup):
    return components(setup, TableWords("en", setup.ruleset))


class Moment:
    """A game as one seat sees it."""

    def __init__(self, game, seat):
        self.game = game
        self.seat = seat
        self.view = game.view(seat)
        self.rules = game._position.setup.ruleset
        self.kit = kit_for(game._position.setup)

    def after(self, move):
        game = self.game.copy()
        game.step(move)
        return Moment(game, self.seat)

    def key(self, deck, name):
        return next(key for key, card in self.kit[deck].items() if card["name"] == name)

    def lacks(self, name):
        return short_of(self.view.hand, list(self.rules.restaurants[self.key("restaurants", name)].cost))

    def can_pay(self, name):
        spare = [self.rules.pigeon_cards[pigeon].effects.get("ingredients", 0) for pigeon in self.view.pigeons]
        return self.lacks(name) <= max(spare, default=0)

    def end_reason(self):
        return self.game._position.game.end_reason

    def on_offer(self):
        offered = self.game._position.game.on_offer
        kinds = self.game._position.setup.names.restaurants
        return [self.kit["restaurants"][kind]["name"] for bit, kind in enumerate(kinds) if offered >> bit & 1]

    def race(self, name):
        """Gives the seat's count and its best rival's, as its page shows them."""
        counts = table_of(self.game._position, [self.seat])["centre"]["majorities"][self.key("majorities", name)]
        return counts[self.seat], max(counts[: self.seat] + counts[self.seat + 1 :])

    def progress(self, name):
        return tuple(prospects_of(self.game._position, self.seat)["progress"][self.key("objectives", name)])

    def rings(self, restaurant):
        """Lists the cells that a restaurant reaches with one more terrace, with two, and so on, by the rulebook."""
        own = self.view.restaurants[restaurant]
        others = {cell for other in self.view.restaurants if other is not own for cell in other.terraces}
        inside = {tuple(cell) for cell in self.kit["paving"]}
        free = inside - others - beside(others) - set(own.terraces) - set(self.view.blocked)
        rings = [set(own.terraces or own.cells)]
        for _ in range(REACH):
            rings.append(beside(rings[-1]) & free)
            free -= rings[-1]
        return rings[1:]

    def distance(self, restaurant, cells):
        wanted = {tuple(cell) for cell in cells}
        return next((place for place, ring in enumerate(self.rings(restaurant), 1) if ring & wanted), None)

    def figure(self, title):
        """Gives the figure that a row of a lesson's table names."""
        me = self.view.me
        plain = {"Points": me.points, "Income": me.income, "Cards in hand": len(self.view.hand)}
        plain["Pigeons won"] = me.pigeons_drawn
        plain["Restaurants"] = sum(restaurant.owner == self.seat for restaurant in self.view.restaurants)
        if title in plain:
            return plain[title]
        if title.startswith("Cards lacking for "):
            return self.lacks(title.removeprefix("Cards lacking for "))
        kind, name = re.fullmatch(f"(Majority|Towards) {QUOTED}", title).groups()
        return self.race(name)[0] if kind == "Majority" else self.progress(name)[0]


def _tests(old, move, other):
    """Gives a test for each form of claim. `other` is the move that this one is said to better."""
    new = old.after(move)
    rival = other and old.after(other)
    names = "|".join(re.escape(card["name"]) for card in old.kit["restaurants"].values())
    some = f"((?:{names})(?: and (?:{names}))?)"
    site = len(old.view.restaurants) if move.restaurant is None else move.restaurant

    def gain(moment, figure):
        return getattr(moment.view.me, figure) - getattr(old.view.me, figure)

    def more(figure, difference, own, theirs):
        figures = (gain(new, figure), gain(rival, figure))
        return figures == (int(own), int(theirs)) and number(difference) == figures[0] - figures[1] > 0

    def race(name, own, best, was, is_now):
        counts = new.race(name)
        has_grown = counts[0] > old.race(name)[0]
        return has_grown and counts == (int(own), int(best)) and was(*old.race(name)) and is_now(*counts)

    def nearer(listed, count):
        return all(old.lacks(name) > new.lacks(name) == count and name in new.on_offer() for name in split(listed))

    def room(moment):
        return sum(map(len, moment.rings(site)))

    def completes_nothing():
        draws = [old.after(draw) for draw in old.game.legal() if draw.verb == "draw" and draw.card]
        return not any(drawn.can_pay(name) > old.can_pay(name) for drawn in draws for name in old.on_offer())

    def has_more_room(own, theirs):
        return int(own) == room(new) > room(rival) == int(theirs)

    def is_near(majority, terraces):
        return new.distance(site, old.kit["majorities"][old.key("majorities", majority)]["cells"]) == int(terraces or 1)

    def advances(name, done, needed):
        return old.progress(name) < new.progress(name) == (int(done), int(needed))

    def stands(done, needed):
        return old.progress(card["name"]) == (int(done), int(needed))

    def needs_the_pigeon(name):
        return new.lacks(name) and new.can_pay(name) > old.can_pay(name)

    def is_free():
        keeps_its_actions = new.view.actions_left >= old.view.actions_left
        return keeps_its_actions and len(new.view.pigeons) < len(old.view.pigeons)

    def is_hemmed_in(name):
        rivals = [(number, each) for number, each in enumerate(old.view.restaurants) if each.owner != old.seat]
        return any(
            move.cell in old.rings(number)[0] for number, each in rivals if each.kind == old.key("restaurants", name)
        )

    def split(listed):
        return re.findall(names, listed)

    def anything(own, best):
        return True

    standing = rf"{QUOTED} \((\d+) to (?:the leader's )?(\d+)\)"
    within = rf"\(free cells within {REACH} terraces: "
    card = old.kit["objectives"].get(move.card, {})
    return {
        rf"scores {NUMBER} (?:more points|point more) \((\d+) against (\d+)\)": lambda *n: more("points", *n),
        r"adds (\d+) more income \((\d+) against (\d+)\)": lambda *n: more("income", *n),
        rf"scores {NUMBER} points?": lambda n: gain(new, "points") == number(n),
        r"scores (\d+) or more": lambda n: gain(new, "points") >= int(n),
        r"adds (\d+) income": lambda n: gain(new, "income") == int(n),
        r"adds (\d+) or more income": lambda n: gain(new, "income") >= int(n),
        "wins a pigeon card": lambda: gain(new, "pigeons_drawn") == 1,
        f"takes the lead in {standing}": lambda *n: race(*n, int.__le__, int.__gt__),
        f"widens the lead in {standing}": lambda *n: race(*n, int.__gt__, int.__gt__),
        f"ties for first in {standing}": lambda *n: race(*n, anything, int.__eq__),
        f"gains ground in {standing}": lambda *n: race(*n, anything, int.__lt__),
        f"meets the objective {QUOTED}": lambda name: advances(name, *2 * old.progress(name)[1:]),
        rf"brings {QUOTED} to (\d+) of (\d+)": advances,
        r"can pay (\d+) points, and stands at (\d+) of (\d+)": lambda n, *at: int(n) == card["points"] and stands(*at),
        r"risks no penalty on a card that stands at (\d+) of (\d+)": lambda *at: move.verb == "share" and stands(*at),
        f"completes the cards for {some}": lambda listed: nearer(listed, 0),
        f"leaves {some} {NUMBER} cards? away": lambda listed, n: nearer(listed, number(n)),
        f"completes {some}, with a pigeon for the rest": lambda listed: all(map(needs_the_pigeon, split(listed))),
        f"keeps the cards for {some}": lambda name: new.lacks(name) == old.lacks(name),
        "tries for a card, since none in the market would complete a restaurant": completes_nothing,
        "gambles on a better card than the market shows": lambda: move == "draw deck",
        "adds 1 to a later build": lambda: new.view.hand.count("coin") == old.view.hand.count("coin") + 1,
        r"leaves (\d+) to spend on terraces": lambda n: (new.view.phase, new.view.budget) == ("build", int(n)),
        "saves the coin for a later build": lambda: "coin" in new.view.hand,
        "saves the pigeon for later": lambda: new.view.pigeons == old.view.pigeons != [],
        "plays a pigeon, which uses no action": is_free,
        "covers a rival's terrace": lambda: any(move.cell in seat.tiles for seat in old.view.seats),
        f"takes a cell from a rival's {some}": lambda listed: all(map(is_hemmed_in, split(listed))),
        "sets off the end of the game": lambda: old.end_reason() == NOTHING != new.end_reason(),
        f"leaves a pigeon {NUMBER} terraces? away": lambda n: new.distance(site, old.kit["pigeon_cells"]) == number(n),
        rf"(?:leaves|opens up) a cell that counts for {QUOTED}(?: (\d+) terraces away)?": is_near,
        rf"has room to grow {within}(\d+)\)": lambda n: room(new) == int(n),
        rf"has more room to grow {within}(\d+) against (\d+)\)": has_more_room,
    }


def checked_claims(text, game, move, other=None):
    """Yields each claim's form and words, and whether it is true. A claim of no known form fails the test."""
    tests = _tests(Moment(game, game.seat), move, other)
    while text:
        matches = (re.match(f"(?:{form})(?:, | and |$)", text) for form in tests)
        form, match = next(((form, match) for form, match in zip(tests, matches) if match), (None, None))
        assert match, f"no test for: {text}"
        yield form[:24], match[0], bool(tests[form](*match.groups()))
        text = text[match.end() :]
