from contextlib import suppress
from random import Random

from engine.daily.choosing import Chosen
from engine.errors import NotAllowed
from tests.support.door import control

# For the duel army. Its one man stands far from the goal, which `WIN` destroys.
MAZE = '"keep"\n    ***   #' + "\n" * 9 + " " * 40 + "A\n"
WIN = "afa13hJ\r"
RESIGN = (control("C"), "r", "y\r")


def leave_unplayed(monkeypatch):
    """A day's fort is its first draft, and a published one gets no par, as playing is slow."""

    def choose(idea, seed):
        dice = Random(seed)
        while True:
            yield
            with suppress(NotAllowed):
                return Chosen(idea.draw(dice), par=300)

    monkeypatch.setattr("door.forts.dailies.choose", choose)
    monkeypatch.setattr("door.forts.pars.par_of", lambda stage: iter(()))


async def raid(door, who, command, wait=0):
    """A raid that is won after waiting so many seconds; or with None, given up."""
    raider = await door.connect(who, command)
    await door.advance(wait or 2)
    await raider.type(*(RESIGN if wait is None else [WIN]))
    await door.advance_until(lambda: raider.shows("r again"))
    return raider
