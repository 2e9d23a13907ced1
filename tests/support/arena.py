"""Games between bots, scripts and standing armies, for tests and benchmarks."""

import shlex
import sys
from collections import Counter
from pathlib import Path

from door.base.slices import at_once
from door.library.uploads import read_upload
from door.model import shipped
from door.model.terms import Terms
from door.tools.arena.command import competitor
from door.tools.arena.players import ROUND_SECONDS, ArenaPlayer, Competitor
from door.tools.arena.programs import ProgramLimits
from door.tools.arena.series import series
from engine.setups import read_picture
from engine.tasks import Tasks, read_instruction

EXAMPLES = Path(__file__).parents[2] / "examples"
FORMATIONS = Path(__file__).parents[1] / "data" / "formations"


class Newcomer(ArenaPlayer):
    """Sends all his fighters to explore, and then at the goal. He gives no other order."""

    def __init__(self, seat):
        super().__init__(seat)
        self._tasks, self._has_found = Tasks(seat.terms.army), False

    def orders(self, view):
        goal = next((cell for cell, shown in view.enemies if shown == "#"), None)
        if view.mine.fight.number and (view.turn < 2 or (goal and not self._has_found)):
            instruction = (
                read_instruction(view, "!g").to(goal) if goal else read_instruction(view, "!x")
            )
            self._tasks.assign(view, instruction.men, instruction.task)
            self._has_found = bool(goal)
        return self._tasks.orders(view)


NEWCOMER = Competitor("newcomer", Newcomer)


def formations(army_name):
    """Packed setups by name. The one called `hardest` is what the search last found."""
    army, text = shipped.armies()[army_name], (FORMATIONS / f"{army_name}.war").read_bytes()
    drawings = at_once(read_upload(text, army_name, army)).content
    return {name: read_picture(army, picture)[0] for name, picture in drawings}


def example(file, *arguments):
    """The command that runs one of the examples."""
    return shlex.join([sys.executable, str(EXAMPLES / file), *arguments])


def score(first, second, games, army="standard", mazes=(), seed=0):
    """The first player's games won, lost and drawn. Each is an arena name or a competitor."""
    competitors = [
        competitor(it, ProgramLimits()) if isinstance(it, str) else it for it in (first, second)
    ]
    results = Counter()
    for played in series(competitors, Terms.shipped(army), games, seed, mazes):
        assert not played.reason, played.reason
        results[played.winner] += 1
    return results[0], results[1], results["draw"]


def play_on(game, bots):
    """Play a game from where it stands to its result. A side without a bot gives no orders."""
    while game.result is None:
        side = game.turn % 2
        if bot := bots[side]:
            view = game.view(side)
            if bot.gives_up(view):
                return 1 - side
            for order in bot.decide(view, ROUND_SECONDS):
                game.order(side, order)
        game.play_turn()
    return game.result
