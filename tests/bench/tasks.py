"""What tasks cost beside a bot, and what they win: `python -m tests.bench.tasks`."""

import argparse
import statistics
import sys
import time
from collections import Counter

from door.model import shipped
from engine.bots import Bot
from engine.game import Game
from engine.generator import generate
from engine.tasks import places_of_interest
from tests.bench.bots import table
from tests.engine.tasks.play import Player

MOST_COST = 0.3  # of the general's
ROUNDS = 400
ARMIES = shipped.armies()


def their_goal(player):
    """Where Tab goes first: their goal if it is in sight, or else the middle of their home."""
    places = {name: cell for cell, name in reversed(places_of_interest(player.view))}
    return places.get("their goal", places.get("their home"))


def all_attack(player, now):
    if now % 20 == 0:
        player.type("*g", their_goal(player))


def all_explore(player, now):
    if now == 0:
        player.type("*x")
    elif any(name == "their goal" for _, name in places_of_interest(player.view)):
        all_attack(player, now)


def all_defend(player, now):
    if now == 0:
        player.type("*d")


def mixed(player, now):
    if now == 0:
        for text in ("!x", "c,fd", "y,zx", "aey", "bez"):
            player.type(text)


def scattered(player, now):
    """The worst case, in which no two men share a route."""
    if now % 100 == 0:
        for number, man in enumerate(man for man in player.view.men if man.kind.moves):
            player.type(man.kind.char + "g", len(player.view.cells) - 1 - 37 * number - now // 100)


PLANS = (all_attack, all_explore, all_defend, mixed, scattered)


def timed(spent, call, *args):
    start = time.thread_time()
    result = call(*args)
    spent.append(time.thread_time() - start)
    return result


def costs(games):
    """Tasks play the general, so both are timed turn about in the same games."""
    army = ARMIES["standard"]
    for plan in PLANS:
        tasks, general = [], []
        for seed in range(games):
            bot = Bot("general", army, 2 * seed + 1)
            game = Game((generate(army, 2 * seed), bot.setup()), seed)
            player = Player(game)
            while game.result is None and game.turn < 2 * ROUNDS and game.view(0).mine.move.number:
                if game.turn % 2:
                    orders = timed(general, bot.decide, game.view(1), 2.0)
                else:
                    plan(player, game.turn // 2)
                    orders = timed(tasks, player.tasks.orders, player.view)
                for order in orders:
                    game.order(game.turn % 2, order)
                game.play_turn()
        mine, his = statistics.mean(tasks), statistics.mean(general)
        milliseconds = (f"{1e3 * seconds:.3f}" for seconds in (mine, max(tasks), his))
        faults = ["costs too much"] * (mine > MOST_COST * his)
        yield plan.__name__, *milliseconds, f"{mine / his:.2f}", faults


# Each line is typed before the first turn. `g` goes to their goal, which Tab visits first.
RECIPES = (("*g",), ("*g", "cd"), ("!g",))


def follow(recipe, seed):
    """A skirmish against the recruit, in generated mazes. Returns its outcome and its length."""
    army, side = ARMIES["skirmish"], seed % 2
    bot = Bot("recruit", army, 2 * seed + 1)
    setups = generate(army, 2 * seed), bot.setup()
    game = Game(setups[::-1] if side else setups, seed)
    player = Player(game, side)
    for text in recipe:
        player.type(text, their_goal(player))
    while game.result is None:
        mover, view = game.turn % 2, game.view(game.turn % 2)
        for order in player.tasks.orders(view) if mover == side else bot.decide(view, 2.0):
            game.order(mover, order)
        game.play_turn()
    return {side: "won", 1 - side: "lost", "draw": "drawn"}[game.result], game.turn


def recipes(games):
    for recipe in RECIPES:
        outcomes, turns = zip(*(follow(recipe, seed) for seed in range(games)), strict=True)
        score = Counter(outcomes)
        name = ", ".join(f"`{text}`" for text in recipe)
        figures = score["won"], score["lost"], score["drawn"], round(statistics.median(turns))
        yield name, *map(str, figures), []


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="for each plan")
    games = parser.parse_args().games
    faults = table(
        f"Tasks against the general with the standard army, {games} games each",
        ("plan", "tasks, ms a turn", "worst, ms", "general, ms", f"ratio, at most {MOST_COST}"),
        costs(games),
    )
    table(
        f"Orders given once, against the recruit with the skirmish army, {10 * games} games each",
        ("orders", "won", "lost", "drawn", "median turns"),
        recipes(10 * games),
    )
    if faults:
        sys.exit(f"faults: {faults}")


if __name__ == "__main__":
    main()
