"""Search for the standing setup that `general` finds hardest.

    python -m tests.bench.hardest_setup [--army NAME] [--games N] [--seed N]

It breeds from the formations in tests/data, and prints the best as a setup file.
"""

import argparse
from contextlib import suppress
from functools import partial
from random import Random
from statistics import mean

from door.model.terms import Terms
from door.tools.arena.players import ArenaPlayer, BotPlayer, Competitor
from door.tools.arena.series import series
from engine.board import HOME_CELLS, NEIGHBOURS
from engine.errors import NotAllowed
from engine.files.setupfile import Drawing, write_setup_file
from tests.support.arena import formations

PARENTS = 5
DOUBT = 0.25  # of the general's life, by which one game may flatter a setup


class WatchedGeneral(BotPlayer):
    """Notes the share of his fighting life that he has left, and stops when none is."""

    def __init__(self, shares, seat):
        super().__init__("general", seat)
        self._shares, self._full = shares, None
        shares.append(1.0)

    def orders(self, view):
        self._full = self._full or view.mine.fight.life
        self._shares[-1] = view.mine.fight.life / self._full
        return super().orders(view) if view.mine.fight.number else None


def margin(terms, setup, seed):
    """The share of his life with which the general wins one game; below 0 if he does not."""
    shares = []
    competitors = (
        Competitor("general", partial(WatchedGeneral, shares)),
        Competitor("standing", ArenaPlayer),
    )
    (played,) = series(competitors, terms, 1, seed, [setup])
    return shares[0] if played.winner == 0 else -0.3


def mutated(setup, dice):
    """With a few men moved or swapped, and walls raised or razed, near the men."""
    wall = setup.army.kinds[0]
    for _ in range(dice.randint(1, 3)):
        men = [(cell, kind) for cell, kind in setup.objects() if not kind.is_wall]
        (origin, man), (cell, _) = dice.choice(men), dice.choice(men)
        for _ in range(dice.randint(1, 3)):
            cell = dice.choice([near for near in NEIGHBOURS[cell] if near < HOME_CELLS])
        there = setup.kind_at(cell)
        with suppress(NotAllowed):
            if there and not there.is_wall:
                setup = setup.place(man, cell).place(there, origin)
            elif dice.random() < 0.4:
                setup = setup.place(man, cell)
            else:
                setup = setup.erase(cell) if there else setup.place(wall, cell)
    return setup


def search(terms, games, dice):
    margins = {setup: [] for setup in formations(terms.army_name).values()}

    def hardest(doubt):
        def rank(setup):
            return mean(margins[setup]) + doubt / len(margins[setup]) ** 0.5

        return sorted(margins, key=rank)

    def play(setup):
        margins.setdefault(setup, []).append(margin(terms, setup, dice.getrandbits(32)))

    for setup in [*margins] * 3:
        play(setup)
    for _ in range(games // 2):
        play(mutated(dice.choice(hardest(DOUBT)[:PARENTS]), dice))
        play(hardest(0)[0])  # luck must not keep a setup at the top
    return [(setup, margins[setup]) for setup in hardest(2 * DOUBT)[:3]]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--army", choices=["standard", "skirmish"], default="standard")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for setup, seen in search(
        Terms.shipped(arguments.army), arguments.games, Random(arguments.seed)
    ):
        name = f"margin {mean(seen):.2f} in {len(seen)} games"
        print(write_setup_file([Drawing(name, setup.picture)]), end="")


if __name__ == "__main__":
    main()
