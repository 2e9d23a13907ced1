"""The figures in docs/bots.md: `python -m tests.bench.bots [TABLE...]`.

It fails if the levels are out of order against an opponent, or a score is short of its target.
"""

import argparse
import gc
import statistics
import sys
import time
from itertools import combinations, pairwise

from door.model import shipped
from door.model.terms import Terms
from door.tools.arena.players import ArenaPlayer, BotPlayer, Competitor
from door.tools.arena.series import series
from engine.bots import LEVELS
from engine.setups import read_picture
from tests.bench.released import COMMIT, released_bot, released_general
from tests.bench.sparring import SCRIPTS, script
from tests.support.arena import NEWCOMER, formations, score

STRONGEST_FIRST = list(reversed(LEVELS))
FEWER = 5  # times fewer games for the lower levels, but against scripts, where the order is closer


def table(title, columns, rows):
    """Print rows, each of which ends in a list of its faults, and return how many there were."""
    columns, count = (*columns, "faults"), 0
    print(f"\n{title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    for *cells, faults in rows:
        print(f"| {' | '.join(cells)} | {'; '.join(faults) or 'none'} |", flush=True)
        count += len(faults)
    return count


def tally(games):
    return "-".join(map(str, games))


def share(games):
    return games[0] / sum(games)


def short_of(target, name, games):
    return [f"{name} wins under {target:.0%}"] if share(games) < target else []


def faults_of(scores, target, may_lose=True):
    """What is wrong with the levels' games won, lost and drawn against one opponent."""
    faults = short_of(target, "general", scores["general"])
    if scores["general"][1] and not may_lose:
        faults.append("general loses")
    return faults + [
        f"{weaker} does better than {stronger}"
        for stronger, weaker in combinations(STRONGEST_FIRST, 2)
        if share(scores[weaker]) > share(scores[stronger])
    ]


def each_level(opponent, games, target, may_lose=True, fewer=FEWER, **options):
    scores = {
        level: score(level, opponent, games if level == "general" else games // fewer, **options)
        for level in STRONGEST_FIRST
    }
    return *map(tally, scores.values()), faults_of(scores, target, may_lose)


def standing(games, seed):
    def rows():
        for army in ("standard", "skirmish"):
            pictures, packed = shipped.pictures().values(), formations(army)
            hardest = packed["hardest"]
            groups = {
                "the shipped mazes": [read_picture(hardest.army, each)[0] for each in pictures],
                f"{len(packed)} packed formations": list(packed.values()),
                "of those, the corner": [packed["corner"]],
                "of those, the hardest found": [hardest],
            }
            for name, setups in groups.items():
                mazes = [*setups, *(setup.mirrored() for setup in setups)]
                target = 0.8 if setups == [hardest] else 0.95
                options = {"may_lose": False, "army": army, "mazes": mazes, "seed": seed}
                yield army, name, *each_level("standing", games, target, **options)

    return table("Standing armies: won-lost-drawn", ("army", "setups", *STRONGEST_FIRST), rows())


def moving(games, seed):
    def rows():
        corner = [formations("standard")["corner"]]
        counter = each_level(script("counter"), games, 0.75, fewer=1, mazes=corner, seed=seed)
        yield "counter, from the packed corner", *counter
        for name in SCRIPTS:
            yield name, *each_level(script(name), games, 0.75, fewer=1, seed=seed)
        opponents = {
            f"the general of {COMMIT}": released_general(),
            "he, with no guards": released_general(guards=0),
            "he, with no guards, after 90 rounds": released_general(guards=0, muster=90),
        }
        for name, opponent in opponents.items():
            yield name, *each_level(opponent, games, 0.5, seed=seed)  # he must be no weaker

    return table("Armies that move: won-lost-drawn", ("opponent", *STRONGEST_FIRST), rows())


def levels(games, seed):
    def rows():
        pairs = [(stronger, weaker, stronger) for stronger, weaker in pairwise(STRONGEST_FIRST)]
        for army in ("skirmish", "standard"):
            # A newcomer's first game is a skirmish.
            newcomer = [(NEWCOMER, "recruit", "newcomer")] if army == "skirmish" else []
            for stronger, weaker, name in pairs + newcomer:
                played = score(stronger, weaker, games, army, seed=seed)
                yield army, f"{name} v {weaker}", tally(played), short_of(0.75, name, played)

    return table("The levels: won-lost-drawn", ("army", "match", "score"), rows())


def timed(make_bot, seconds):
    """A general who notes the CPU time of each decision."""

    class Timed(BotPlayer):
        def __init__(self, seat):
            super().__init__("general", seat)
            self.bot = make_bot("general", seat.terms.army, seat.seed) if make_bot else self.bot

        def orders(self, view):
            start = time.thread_time()
            orders = super().orders(view)
            seconds.append(time.thread_time() - start)
            return orders

    return Competitor("general", Timed)


def cost(games, seed):
    def rows():
        for army, packed in (*((name, False) for name in shipped.armies()), ("standard", True)):
            now, then, terms = [], [], Terms.shipped(army)
            # Game by game, so that both meet the same load on the machine.
            for number in range(games // 10):
                mazes = list(formations(army).values())[-1 - number % 10 :] if packed else []
                for general in (timed(None, now), timed(released_bot, then)):
                    pair = general, Competitor("standing", ArenaPlayer) if packed else general
                    list(series(pair, terms, 1, seed + number, mazes))
                    gc.collect()
            means = statistics.mean(now), statistics.mean(then)
            figures = _, times, worst = 1e3 * means[0], means[0] / means[1], 1e3 * max(now)
            faults = ["over twice the mean"] * (times > 2) + ["over 10 ms"] * (worst > 10)
            against = "packed formations" if packed else "himself"
            yield army, against, *(f"{n:.2f}" for n in figures), faults

    gc.disable()  # a collection is charged to whoever is running, whoever made the garbage
    columns = ("army", "against", "mean, ms", f"times that of {COMMIT}", "worst, ms")
    faults = table("A decision of the general", columns, rows())
    gc.enable()
    return faults


def main():
    tables = {each.__name__: each for each in (standing, moving, levels, cost)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(tables))
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=7000)  # the bots were tuned on others
    arguments = parser.parse_args()
    if arguments.games < 10 or not set(arguments.tables) <= set(tables):
        parser.error(f"it takes at least 10 games, and the tables are {', '.join(tables)}")
    chosen = arguments.tables or tables
    if faults := sum(tables[name](arguments.games, arguments.seed) for name in chosen):
        sys.exit(f"faults: {faults}")


if __name__ == "__main__":
    main()
