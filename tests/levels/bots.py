"""Whether the recipe beats only `recruit`, and whether `general` can be foreseen and outrun."""

from collections import Counter

from door.model import shipped
from engine.board import COLS
from engine.bots import Bot
from tests.levels import Figure
from tests.support.arena import score
from tests.support.racers import PLANS, RECIPE, racer

SEED = 7000  # the bots were tuned on others
RECIPE_GAMES, RACES, SETUPS = 60, 40, 200
RECIPE_WINS = {"recruit": (70, None), "sergeant": (None, 35), "general": (None, 10)}
CORNER, PARTS = 4, 6  # the side of a corner, in cells; the parts of the board's width


def _percent_won(first, second, games):
    return round(100 * score(first, second, games, seed=SEED)[0] / games, 1)


def goals(seeds):
    """The row and column of the general's goal in each setup."""
    setups = (Bot("general", shipped.armies()["standard"], seed).setup() for seed in seeds)
    return [divmod(cell, COLS) for each in setups for cell, kind in each.objects() if kind.is_goal]


def in_a_back_corner(places):
    return sum(row < CORNER and not CORNER <= col < COLS - CORNER for row, col in places)


def measure():
    places, what = goals(range(SEED, SEED + SETUPS)), f"of {SETUPS} goals of general,"
    parts = Counter(col * PARTS // COLS for _, col in places)
    yield Figure(f"{what} in a back corner", in_a_back_corner(places), at_most=SETUPS // 3)
    yield Figure(f"{what} in the back row", sum(row == 0 for row, _ in places))
    for part in range(PARTS):
        columns = f"{part * COLS // PARTS} to {(part + 1) * COLS // PARTS - 1}"
        yield Figure(f"{what} in columns {columns}", parts[part], SETUPS // 20, SETUPS // 3)
    for bot, bounds in RECIPE_WINS.items():
        won = _percent_won(RECIPE, bot, RECIPE_GAMES)
        yield Figure(f"the recipe beats {bot}, % of {RECIPE_GAMES} games", won, *bounds)
    for name in PLANS:
        won = _percent_won("general", racer(name), RACES)
        yield Figure(f"general beats the racer `{name}`, % of {RACES} games", won, at_least=75)
