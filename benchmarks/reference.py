"""Whether `expert` can be trusted as the reference: on variants, with any objective, and with a better card.

`python benchmarks/reference.py variants objectives better_cards powers candidates` picks among its parts.
"""

import sys
from dataclasses import replace

import numpy as np
from expert import miscalibration, said_and_won

import banquete as bq
from analysis.checks.tolerances import Tolerances
from analysis.experiments.design import Design
from analysis.learning.variety import made_up_variant
from analysis.reference.referee import Referee
from banquete._players import load_player
from sims.engine.position import Position, Setup
from sims.engine.state import Deal
from sims.players.expert import shipped_expert, worlds_for
from sims.players.search import shortlist
from sims.rules.effects import makes_sense
from sims.rules.vocabulary import EFFECTS, STANDING_EFFECTS, WHENS
from sims.runs.batches import BATCH, Batch, new_matches, play_deals, wins_of_first
from sims.runs.deals import deal_for
from sims.runs.plan import Intervention, Plan, focal_seat
from sims.runs.workers import Workers

SEED = 2027
RULESETS = ("banquete", "published")
EXPERT, CHAMPION = load_player("expert"), load_player("champion")
BETTER = {
    "3 more points": {"points": 8},
    "1 more income": {"income": 3},
    "2 draws": {"on_open": {"draw": 2}},
    "2 free terraces": {"on_open": {"free_terraces": 2}},
    "3 money": {"on_open": {"money": 3}},
    "1 action": {"on_open": {"actions": 1}},
    "rivals discard 1": {"on_open": {"rivals_discard": 1}},
    "2 covers": {"on_open": {"covers": 2}},
    "1 objective": {"on_open": {"objectives": 1}},
    "a bonus for each restaurant": {"bonus": {"points": 1, "per": {"count": "restaurants"}}},
}
# Each is tried with its effect's number at 1 and at 2.
POWERS = {
    **{f"{when}: draw": (when, "draw", {}) for when in WHENS if makes_sense(when, "draw")},
    **{f"always: {effect}": ("always", effect, {}) for effect in STANDING_EFFECTS},
    **{f"opened: {effect}": ("opened", effect, {}) for effect in ("steal", "block", "pigeons", "pardons")},
    "each_turn, if last: actions": ("each_turn", "actions", {"only_if": {"place": "last"}}),
    "each_turn, 3 times: money": ("each_turn", "money", {"limit": 3}),
    "end, for every 3 tiles": ("end", "points", {"per": {"count": "tiles", "every": 3}}),
    **{
        f"end, for each of {count}": ("end", "points", {"per": {"count": count}})
        for count in ("neighbours", "own_neighbours", "corners", "rivals_near", "longest_line", "its_terraces:lamp")
    },
}


def mean_and_margin(values: np.ndarray) -> tuple[float, float]:
    return values.mean(), 1.96 * values.std(ddof=1) / len(values) ** 0.5


def variants() -> None:
    """Forty, made up as in training but from other seeds, with two to eight changes."""
    chance, signs, seen = np.random.default_rng(SEED), [], []
    for number in range(40):
        ruleset, count = made_up_variant(bq.rules(RULESETS[number % 2]), [2, 3, 4], 2 + number % 7, chance)
        plan = Plan.of_lineups(ruleset, [[EXPERT, *[CHAMPION] * (count - 1)]], SEED)
        wins, margin = mean_and_margin(wins_of_first(plan, range(1000 // count)))
        signs.append(int(wins - margin > 1 / count) - int(wins + margin < 1 / count))
        seen.append(said_and_won(bq.simulate(["expert"] * count, 250, rules=ruleset, seed=SEED, jobs=1)))
        print(f"variant {number}, {count} players: {wins:.1%} ± {margin:.1%}", flush=True)
    print(f"clearly stronger than champion on {signs.count(1)}, and clearly weaker on {signs.count(-1)}")
    print("chances off by at most {:.1f} points by tenths, {:.1f} by bands".format(*miscalibration(*np.hstack(seen))))


def focal_leads(plan: Plan, games: int) -> np.ndarray:
    (played,) = play_deals(plan, range(games), detailed=False)
    totals = played.seats["score"]["total"]
    return totals[np.arange(games), focal_seat(np.arange(games), totals.shape[1])] - totals.mean(axis=1)


def objectives() -> None:
    """What a seat that must keep a card gains by weighing its own objective a third more. The highest is shown."""
    for rules, count in (("banquete", 3), ("published", 4)):
        ruleset, gains = bq.rules(rules), {}
        assert EXPERT.style
        weight = EXPERT.style.weights_for(ruleset, count)["objective"]
        leaning = replace(load_player(f"expert(objective={weight * 4 / 3:.3f})"), name="leaning")
        for card in ruleset.objectives:
            plan = Plan.of_lineups(ruleset, [[EXPERT] * count], SEED, Intervention(objective=card))
            gains[card] = mean_and_margin(focal_leads(plan.with_focal_player(leaning), 1000) - focal_leads(plan, 1000))
        card = max(gains, key=gains.__getitem__)
        print(
            f"{rules}, {count} players: at most {gains[card][0]:+.1f} ± {gains[card][1]:.1f}, with {card}", flush=True
        )


def leads_with_own_card(rules: str, changes: dict[str, object], games: int = 12 * BATCH) -> np.ndarray:
    """Of the one seat of four that may open a copy of Grill with these changes."""
    card = bq.rules(rules).as_data()["restaurants"]["grill"] | changes
    plan = Plan.of_lineups(bq.rules(rules, set={"restaurants.own": card}), [[EXPERT] * 4], SEED)
    setup, leads = Setup.of(plan.ruleset, 4), []
    matches = new_matches(plan, setup, [(deal, deal, (0,) * 4) for deal in range(games)], False)
    batch = Batch(plan, setup, BATCH)
    for some in matches.reshape(-1, BATCH):
        owners = some["number"] % 4
        for index, owner in enumerate(owners):
            game = Position.dealt(setup, Deal(some["deal"][index, ...])).game
            for seat in set(range(4)) - {owner}:
                game.seats[seat].bans.restaurants = 1 << setup.names.restaurants.index("own")
            batch.games.data[index] = game.data
        some["started"] = True
        while batch.advance(some):
            pass
        batch.take_notes()
        totals = batch.games.data["seats"]["score"]["total"][:, :4]
        leads.append(totals[np.arange(BATCH), owners] - totals.mean(axis=1))
    return np.concatenate(leads)


def better_cards() -> None:
    for rules in RULESETS:
        plain = leads_with_own_card(rules, {})
        for name, changes in BETTER.items():
            gain, margin = mean_and_margin(leads_with_own_card(rules, changes) - plain)
            print(f"{rules}, {name}: {gain:+.1f} ± {margin:.1f} points of lead", flush=True)


def powers() -> None:
    """More of a good thing should never be clearly worse, and the reference should withstand its challenge."""
    grill = bq.rules("published").as_data()["restaurants"]["grill"]
    plain = {rules: leads_with_own_card(rules, {}) for rules in RULESETS}
    for name, (when, effect, terms) in POWERS.items():
        rules = "banquete" if when == "rival_builds" else "published"  # under which no rival builds for a card
        numbers = (1, min(2, EFFECTS[effect].most))
        cards = [{"powers": [{"when": when, "effects": {effect: number}} | terms]} for number in numbers]
        one, two = (leads_with_own_card(rules, card) for card in cards)
        gains = ["{:+.1f} ± {:.1f}".format(*mean_and_margin(gain)) for gain in (one - plain[rules], two - one)]
        ruleset = bq.rules(rules, set={"restaurants.new": grill | cards[0]})
        standing = Referee(None, Tolerances(), Workers(1)).design_for(Design(ruleset, (), [4], 1, 1)).standing
        assert standing
        player = "an adapted reference" if standing.before_adapting else "expert"
        outcome = "is beaten" if standing.challenge.beats_the_reference(Tolerances()) else "holds"
        print(f"{name}: 1 gains {gains[0]}, and 2 gains {gains[1]} more; {player} {outcome}", flush=True)


def candidates() -> None:
    """What the best of 24 moves gains on the best candidate. Each is picked in some worlds, and judged in others."""
    for rules in RULESETS:
        setup, gains = Setup.of(bq.rules(rules), 4), []
        expert = shipped_expert(setup)
        for deal in range(30):
            position = Position.dealt(setup, deal_for(SEED, Intervention(), setup, deal))
            while not position.over:
                legal, seat = position.legal(), position.game.seat
                if len(legal) > 6 and position.game.decisions % 10 == deal % 10:
                    considered = list(expert.candidates(position))
                    others = [legal[each] for each in shortlist(legal, expert.scores(position), 24, np.inf)]
                    moves = list(dict.fromkeys(considered + others))
                    chances = expert.outlooks(position, moves, worlds_for(deal, 0, 32), 0)["chances"][..., seat]
                    picking, judging = chances[:, :16].mean(axis=1), chances[:, 16:].mean(axis=1)
                    gains.append(100 * (judging[picking.argmax()] - judging[picking[: len(considered)].argmax()]))
                position.step(expert.choice(position))
        gain, margin = mean_and_margin(np.array(gains))
        missed = np.mean(np.array(gains) > 2)
        print(f"{rules}: {gain:.2f} ± {margin:.2f} percentage points; over 2 in {missed:.1%} of {len(gains)} decisions")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (variants, objectives, better_cards, powers, candidates)}
    for name in sys.argv[1:] or parts:
        parts[name]()
