"""Each mission is played by the recipe, and by a plan that has the mission's idea."""

from contextlib import suppress

from door.matches.controllers import controllers_for
from door.model.campaign import MOST_STARS, missions
from door.model.spec import MatchKind, MatchSpec, Player, Raid
from door.model.terms import Terms
from engine.board import COLS
from engine.errors import NotAllowed
from engine.game import Game
from engine.plans import Recipe
from engine.raids.line_up import can_still_win
from engine.tasks import Activity, Tasks, places_of_interest, read_instruction
from tests.levels import Figure

SEEDS = range(8000, 8020)
THINKING_TURNS = 6  # before each step of a plan, as a person needs them
GOAL = "their goal"

# A step is what to wait for, an order, and perhaps a row and column. One waits for nothing (""),
# for their goal to be "seen", for some men to stop ("AB"), or until so many of their fighters live.
PLANS = {
    "outpost": [("", "!g", GOAL)],
    "windows": [("", "ag", (13, 33)), ("A", "ag", (19, 37)), ("A", "ag", GOAL)],
    "scout": [("", "*g", (13, 43)), ("AXY", "a,yg", (19, 43)), ("AY", "ag", GOAL)],
    "breach": [
        ("", "*g", (14, 14)),
        ("AY", "ag", (21, 17)),
        ("", "yg", (21, 19)),
        ("Y", "ag", GOAL),
    ],
    "escort": [
        ("", "yg", (14, 30)),
        ("", "!g", (12, 29)),
        ("ABY", "!g", (15, 23)),
        (2, "yg", (17, 30)),
        ("Y", "!g", (18, 23)),
        (0, "*g", GOAL),
    ],
    "odds": [("", "!g", (12, 23)), ("AC", "!g", GOAL)],
    "corridor": [("", "!p", (6, 23))],
    "run": [("", "aJL")],
    "turrets": [
        ("", "*g", (12, 12)),
        ("ABY", "yg", (14, 12)),
        ("Y", "!g", (22, 12)),
        ("AB", "!g", (23, 20)),
        ("AB", "!g", GOAL),
    ],
    "two-goals": [("", "b,c,dg", (19, 41)), ("", "ag", (19, 6))],
    "packed": [("", "!g", (11, 23)), ("AC", "!p", (14, 23)), (0, "!g", GOAL)],
    "relief": [("", "!p", (7, 35)), (3, "!p", (7, 11))],
    "keep": [
        ("", "*g", (11, 39)),
        ("YZ", "yg", (14, 39)),
        ("Y", "!g", (16, 42)),
        ("ABC", "a,b,cg", (19, 35)),
        (6, "a,b,cg", (21, 35)),
        ("ABC", "a,b,cg", (23, 42)),
        ("seen", "a,b,cg", GOAL),
    ],
}


class Follower:
    """Follows a plan, with tasks."""

    def __init__(self, army, plan):
        self._steps, self._tasks, self._ready_at = list(plan), Tasks(army), None

    def orders(self, view):
        typed = []
        if self._steps and self._ready_at is None and self._is_time(view, self._steps[0][0]):
            self._ready_at = view.turn + THINKING_TURNS
        if self._ready_at is not None and view.turn >= self._ready_at:
            with suppress(NotAllowed):  # its men have fallen
                typed = self._give(view, *self._steps.pop(0)[1:])
            self._ready_at = None
        return typed + self._tasks.orders(view)

    def _is_time(self, view, when):
        if when == "seen":
            return places_of_interest(view)[0].name == GOAL
        if isinstance(when, int):
            return view.theirs.fight.number <= when
        pairs = zip(view.men, self._tasks.doings(view), strict=True)
        return not any(man.kind.char in when and it.activity is Activity.BUSY for man, it in pairs)

    def _give(self, view, text, place=None):
        instruction = read_instruction(view, text)
        if place == GOAL:
            instruction = instruction.to(places_of_interest(view)[0].cell)
        elif place:
            instruction = instruction.to(place[0] * COLS + place[1])
        if instruction.task:
            self._tasks.assign(view, instruction.men, instruction.task)
        return instruction.orders


def play(mission, seed, player):
    """Against the enemy that players meet. Returns the player's last view."""
    raid, terms = Raid(mission.turns, mission=mission.name), Terms(mission.fort.army, "campaign")
    players = Player("player", 1), Player("mission", is_bot=True)
    sides = player, controllers_for(MatchSpec(MatchKind.RAID, terms, players, raid=raid))[1]
    game = Game((mission.home, mission.fort), seed)
    while game.result is None and game.turn < mission.turns and can_still_win(game.view(0)):
        side = game.turn % 2
        for text in sides[side].orders(game.view(side)):
            game.order(side, text)
        game.play_turn()
    return game.view(0)


def stars(mission, seed, plan=None):
    """With no plan, the recipe's."""
    army = mission.fort.army
    player = Recipe(army) if plan is None else Follower(army, plan)
    return sum(mission.achieved(play(mission, seed, player)))


def measure():
    for name, mission in list(missions().items())[1:]:
        by_recipe, by_plan = (
            sum(stars(mission, seed, plan) == MOST_STARS for seed in SEEDS)
            for plan in (None, PLANS[name])
        )
        title = f"{mission.title}: three stars in {len(SEEDS)} games"
        yield Figure(f"{title}, the recipe", by_recipe, at_most=0)
        yield Figure(f"{title}, its plan", by_plan, at_least=15)
