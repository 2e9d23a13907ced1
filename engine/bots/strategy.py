"""How the army is divided between holding my home and attacking his."""

from math import inf
from typing import NamedTuple

from engine.bots.bot_chart import BotChart
from engine.bots.ground import DEEP, Ground
from engine.bots.levels import Level
from engine.bots.melee import Daring
from engine.bots.openings import Opening
from engine.bots.race import Race
from engine.cellsets import HOME, cell_set, near
from engine.routes import NEVER
from engine.view import Man

_FIGHTERS_PER_GUARD = 3
_AT_HOME = 20  # steps from my goal within which a man may be kept as a guard
_THREAT = 8  # steps from my goal within which an enemy is a danger to it
_STALEMATE = 100  # rounds of holding my home with no fight, after which the army attacks anyway
_A_FIGHT = 6  # life lost. An odd shot must not keep the army at home for ever
_NEAR_A_DRAW = 300  # quiet rounds, after which nobody is held back
# In times the enemy's fighting life.
_AHEAD = 1.3  # that the attack keeps, before it spares a guard
_DECISIVE = 2.5  # with which there is no more reason to wait for him
_MARGIN = 40  # rounds by which a race must look lost before it is given up


class Division(NamedTuple):
    defenders: list[Man]
    attacks: bool  # whether the others do
    daring: Daring


def takes_care(chart: BotChart, level: Level) -> bool:
    """Whether the enemy only stands, so that there is time to fight him on my own terms."""
    legend = chart.legend
    is_plain = chart.view.theirs.goal.number and not (legend.has_hidden_men or legend.has_wall_goal)
    is_quiet = not (chart.enemy_is_moving or chart.is_invaded)
    return bool(level.is_patient and is_plain and is_quiet and chart.lulls < 3)


class Strategy:
    """An army that has turned for home keeps to that: men who turn and turn arrive nowhere."""

    def __init__(self, level: Level, opening: Opening) -> None:
        self._level, self._opening = level, opening
        self._is_holding = self._is_racing = False
        self._idle_rounds = 0
        self._life = inf  # of both sides' fighters, when the idle rounds began

    def divide(self, ground: Ground, men: list[Man]) -> Division:
        chart, level = ground.chart, self._level
        fighters = [man for man in men if man.kind.fights and not man.kind.is_goal]
        at_large = chart.view.theirs.fight.number - chart.legend.fixed_fighters
        at_large -= (ground.armed & (DEEP | near(chart.enemy_goals, _THREAT))).bit_count()
        if not (ground.my_goals and chart.view.theirs.fight.number):
            return Division([], chart.round > level.wait, Daring.ANY)
        race = Race(ground)
        cells = cell_set(man.cell for man in fighters)
        attacks = chart.round > self._opening.wait
        if self._opening.is_timid and chart.is_invaded and chart.quiet_rounds < _NEAR_A_DRAW:
            attacks = False
        if level.is_patient:
            self._answer_invasion(ground, race, cells, at_large)
            # Only an army that stands round its goal has anything to gain by waiting.
            attacks = attacks or not _is_most(race.at_home(cells, _AT_HOME), cells)
            if self._is_holding or not attacks:
                return Division(men, False, Daring.TWO_TO_ONE)
            chosen = self._spare_guards(ground, race, cells, at_large)
        else:
            chosen = self._guards(ground, race, cells)
        defenders = [man for man in fighters if chosen >> man.cell & 1]
        return Division(defenders, attacks, self._daring(chart))

    def _answer_invasion(self, ground: Ground, race: Race, fighters: int, at_large: int) -> None:
        chart = ground.chart
        mine, theirs = chart.view.mine.fight, chart.view.theirs.fight
        if self._is_holding or self._is_racing:
            self._idle_rounds += 1
        is_threatened = chart.goal_is_under_fire or race.at_home(chart.foes, _THREAT)
        # Once the army has given up waiting, a fight far from the goal does not call it home.
        life = mine.life + theirs.life
        has_fought = chart.goal_is_under_fire or life <= self._life - _A_FIGHT
        if has_fought and (is_threatened or self._idle_rounds < _STALEMATE):
            self._idle_rounds, self._life = 0, life
        is_beaten = mine.life > _DECISIVE * theirs.life and race.at_home(fighters, _AT_HOME)
        is_beaten = is_beaten and not is_threatened
        is_stalemate = self._idle_rounds >= _STALEMATE
        if not (chart.is_invaded and at_large > 0 and fighters) or is_beaten or is_stalemate:
            self._is_holding = self._is_racing = False
        elif not self._is_holding:
            self._is_holding = _should_turn_home(chart, race, fighters, at_large)
            self._is_racing = not self._is_holding

    def _spare_guards(self, ground: Ground, race: Race, fighters: int, at_large: int) -> int:
        """Some while his army may be anywhere, and more if the attack can do without them."""
        chart = ground.chart
        if chart.quiet_rounds > _NEAR_A_DRAW:
            return 0
        if self._is_racing:
            return race.at_home(fighters & HOME, NEVER)
        mine, theirs = chart.view.mine.fight, chart.view.theirs.fight
        guards = round(self._level.guards * min(at_large, mine.number))
        if chart.enemy_has_moved and mine.life:
            spare = int(mine.number * (1 - _AHEAD * theirs.life / mine.life))
            guards = max(guards, min(spare, at_large + 1, mine.number // 2))
        return race.at_home(fighters, _AT_HOME, guards)

    def _guards(self, ground: Ground, race: Race, fighters: int) -> int:
        """A fixed share of the army, and more when the enemy comes."""
        chart, level = ground.chart, self._level
        if chart.quiet_rounds > _STALEMATE + self._opening.wait:
            return 0
        full_strength = sum(kind.fights and kind.moves for kind in chart.view.army.kinds)
        guards = min(int(level.guards * full_strength), fighters.bit_count() // _FIGHTERS_PER_GUARD)
        chosen = race.at_home(fighters & HOME, NEVER, guards)
        if chart.is_invaded:
            chosen |= race.at_home(fighters, level.recall_reach)
        return chosen

    def _daring(self, chart: BotChart) -> Daring:
        if self._is_racing:
            return Daring.RACE
        if not self._level.weighs_odds or chart.lulls > 1:
            return Daring.ANY
        is_ahead = chart.view.mine.fight.life > _DECISIVE * chart.view.theirs.fight.life
        if is_ahead or chart.lulls or not self._level.is_patient:
            return Daring.MAN_TO_MAN
        return Daring.TWO_TO_ONE


def _should_turn_home(chart: BotChart, race: Race, fighters: int, at_large: int) -> bool:
    """An army that comes home behind the enemy is stopped in its own corridors."""
    way_home = race.rounds_home(fighters ^ race.at_home(fighters, _AT_HOME) or fighters)
    if way_home <= max(race.rounds_to_arrive, _AT_HOME):
        return True
    to_lose = race.rounds_to_lose(at_large)
    if chart.goal_is_under_fire and not chart.enemy_goals and 2 * way_home < to_lose:
        return True  # there is time to spare, and a search may take any time
    return way_home < to_lose < race.rounds_to_win() - _MARGIN


def _is_most(some: int, men: int) -> bool:
    return 2 * some.bit_count() > men.bit_count()
