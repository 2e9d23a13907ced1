"""A computer player: it learns, assigns its men, and types the orders that it has time for."""

from dataclasses import replace

from engine.bots.assault import assault
from engine.bots.assignments import Assignment, Duty, unassigned
from engine.bots.attack import Attack
from engine.bots.bot_chart import BotChart
from engine.bots.close_steps import with_close_steps
from engine.bots.defence import defend
from engine.bots.giving_way import GivingWay
from engine.bots.ground import Ground
from engine.bots.levels import LEVELS
from engine.bots.melee import Daring
from engine.bots.openings import choose_opening
from engine.bots.programs import program_for
from engine.bots.reserves import Reserves, out_of_fire
from engine.bots.strategy import Strategy, takes_care
from engine.bots.targets import Targets
from engine.generator import generate
from engine.objects import Army
from engine.orders import Order
from engine.setups import Setup
from engine.view import Man, View

_LONGEST_AMBUSH = 160  # rounds


class Bot:
    def __init__(self, level: str, army: Army, seed: int, is_raiding: bool = False) -> None:
        self.level = LEVELS[level]
        if is_raiding:  # a fort never attacks
            self.level = replace(self.level, guards=0, ambushes=0)
        self._army = army
        self._seed = seed
        self._opening = choose_opening(self.level, seed)
        self._chart = BotChart(army)
        self._strategy = Strategy(self.level, self._opening)
        self._giving_way = GivingWay()
        self._targets = Targets()
        self._keys = 0.0

    def setup(self) -> Setup:
        return generate(self._army, self._seed, self._opening.style)

    def observe(self, view: View) -> None:
        """Learn from the view before one of my turns, as `decide` does, but plan nothing."""
        self._chart.learn(view)

    def decide(self, view: View, seconds: float) -> list[str]:
        """The orders for my coming turn, when a round of two turns lasts `seconds`."""
        self.observe(view)
        self._keys = min(self._keys + seconds * self.level.keys_per_second, self.level.key_bank)
        ground = Ground(self._chart, takes_care(self._chart, self.level))
        assignments = self._giving_way.clear_lanes(ground, self._assign(ground))
        return self._type(
            ground, sorted(assignments, key=lambda assignment: (assignment.duty, assignment.rounds))
        )

    def gives_up(self, view: View) -> bool:
        """Whether I have nothing left to win with, while the enemy is destroying my goal."""
        legend, mine = self._chart.legend, view.mine
        can_blast_it = legend.has_wall_goal and mine.blast.number
        if mine.fight.number or can_blast_it or legend.has_unbreakable_goal:
            return False
        return self._chart.goal_is_under_fire

    def _assign(self, ground: Ground) -> list[Assignment]:
        """One assignment for each man who can move."""
        men = [man for man in self._chart.view.men if man.kind.moves]
        division = self._strategy.divide(ground, men)
        assignments = defend(ground, self.level, division.defenders)
        if division.attacks:
            assignments += self._attack(ground, unassigned(men, assignments), division.daring)
        assignments += [Assignment(man, Duty.REST) for man in unassigned(men, assignments)]
        if not self.level.is_patient:
            return assignments
        if division.daring < Daring.ANY and not (ground.is_careful or self._chart.lulls):
            assignments = with_close_steps(ground, assignments)
        return out_of_fire(ground, assignments)

    def _attack(self, ground: Ground, men: list[Man], daring: Daring) -> list[Assignment]:
        if ground.fighters & ~ground.my_goals:  # a goal that can walk goes only as a last resort
            men = [man for man in men if not man.kind.is_goal]
        hideout, chart = self._opening.hideout, self._chart
        if hideout and chart.is_undisturbed and chart.round < _LONGEST_AMBUSH:
            reserves = Reserves(ground, hideout, 0, hideout, len(men))
            return [reserves.place(man) for man in men]
        if ground.is_careful and (strike := self._targets.next_strike(ground)):
            return assault(ground, men, strike)
        return Attack(ground, self.level, self._opening, daring).send(men)

    def _type(self, ground: Ground, assignments: list[Assignment]) -> list[str]:
        """Give orders in this sequence, until one is too long for the keys that are left."""
        orders = []
        for assignment in assignments:
            program = program_for(ground, self.level, assignment)
            if program is None or program == assignment.man.program:
                continue
            text = str(Order(assignment.man.kind, program))
            if len(text) + 1 > self._keys:
                break
            self._keys -= len(text) + 1
            orders.append(text)
        return orders
