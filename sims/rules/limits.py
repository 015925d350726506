"""The largest ruleset that the engine's arrays hold. The schema checks each before a game starts."""

MIN_PLAYERS, MAX_PLAYERS = 2, 5
PLAYER_COUNTS = range(MIN_PLAYERS, MAX_PLAYERS + 1)
MAX_SIDE = 30
MAX_DECOR_ELEMENTS = 19
MAX_RESOURCE_KINDS = 31
MAX_PIGEON_KINDS = 24  # with the six of the box
MAX_DECK = 250
MAX_HAND = 20
MAX_MARKET = 8
MAX_COST = 12
MAX_COST_SLOTS = 62  # the most copies of each ingredient that one cost needs, summed over ingredients
MAX_RESTAURANT_KINDS = 24
MAX_RESTAURANTS = 48
MAX_ROWS = 8
MAX_ROW_LENGTH = 40
MAX_OBJECTIVES = 62
MAX_NEEDS = 6
MAX_SHAPE_SIDE = 8
MAX_SHAPE_CELLS = 15
MAX_MAJORITY_CARDS = 32
MAX_MAJORITIES = 6
MAX_POINTS = 1000
MAX_MONEY = 100
MAX_MONEY_GIVEN = 10_000  # by all the effects of a ruleset
MAX_ROUNDS = 500
MAX_EXTENDS = 10
