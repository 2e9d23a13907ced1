"""A computer player."""

from random import Random

from engine.bots.levels import LEVELS
from engine.objects import Army
from engine.setups import Setup
from engine.view import View


class Bot:
    def __init__(self, level: str, army: Army, seed: int) -> None:
        self.level = LEVELS[level]
        self._army = army
        self._seed = seed
        self._random = Random(seed)

    def setup(self) -> Setup:
        from engine.generator import generate

        return generate(self._army, self._seed)

    def observe(self, view: View) -> None:
        """Learn from the view before one of my turns."""

    def decide(self, view: View, seconds: float) -> list[str]:
        movers = [man for man in view.men if man.kind.moves]
        if not movers or self._random.random() > seconds * self.level.keys_per_second / 6:
            return []
        man = self._random.choice(movers)
        action = "bj" if man.kind.blasts else "fa"
        return [man.kind.char + action + "J" + self._random.choice("HL")]

    def gives_up(self, view: View) -> bool:
        return False
