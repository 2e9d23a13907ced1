"""The campaign's missions, each read from a file in `mazes/campaign/`, and their stars."""

import tomllib
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import mazes
from engine.game import Game
from engine.objects import read_army
from engine.raids.trail import RAIDER
from engine.setups import Setup, read_picture
from engine.view import Stats, View

MOST_STARS = 3


def _life_of_men(stats: Stats) -> int:
    return stats.total.life - stats.goal.life


# Each is judged from the player's first view and last, so a restart between them changes nothing.
FEATS: dict[str, Callable[[View, View], bool]] = {
    "Lose nobody": lambda first, last: last.mine.total.number == first.mine.total.number,
    "Take no hit": lambda first, last: last.mine.total == first.mine.total,
    "Keep the blaster unhurt": lambda first, last: last.mine.blast == first.mine.blast,
    "Break only one wall": lambda first, last: first.theirs.walls - last.theirs.walls <= 1,
    "Hit only their goal": lambda first, last: (
        _life_of_men(last.theirs) == _life_of_men(first.theirs)
    ),
}


class Mission(NamedTuple):
    number: int
    name: str  # under which stars are stored, so that the order may change
    title: str
    briefing: str  # it poses the problem
    hint: str  # and this gives the answer
    feat: str  # one of `FEATS`, which only the mission's idea achieves
    par: int
    turns: int  # at most
    home: Setup
    fort: Setup
    attackers: str = ""  # the enemy's men who march on the player's goal; with none, they hold

    @property
    def aims(self) -> tuple[str, str, str]:
        """What each star takes. Only a win earns any."""
        goals = "goals" if sum(kind.is_goal for _, kind in self.fort.objects()) > 1 else "goal"
        win = "Kill them all" if self.attackers else f"Destroy their {goals}"
        return win, self.feat, f"Win by turn {self.par}"

    def achieved(self, last: View) -> tuple[bool, bool, bool]:
        """For each aim, by the player's last view."""
        if last.result != RAIDER:
            return False, False, False
        first = Game((self.home, self.fort), seed=0).view(RAIDER)
        return True, FEATS[self.feat](first, last), last.turn <= self.par


class MissionScore(NamedTuple):
    """A player's best at a mission. The two figures may come from different games."""

    mission: Mission
    stars: int = 0
    turns: int | None = None


def first_unwon(scores: list[MissionScore]) -> Mission | None:
    return next((each.mission for each in scores if not each.stars), None)


@cache
def missions() -> dict[str, Mission]:
    found = {}
    for number, (file, text) in enumerate(mazes.mission_files().items(), 1):
        data, name = tomllib.loads(text), file.partition("-")[2]
        army = read_army(data.pop("army"))
        # The fort is drawn as the player sees it, with its front row first.
        pictures = data.pop("home"), "\n".join(reversed(data.pop("fort").splitlines()))
        home, fort = (read_picture(army, picture)[0] for picture in pictures)
        found[name] = Mission(number, name, home=home, fort=fort, **data)
    return found
