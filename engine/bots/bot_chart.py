"""What a bot recalls of the fighting, beyond what any chart has."""

from math import inf

from engine.board import members
from engine.bots.wounds import Wounds, after_moves, with_hits
from engine.cellsets import BOARD, ENEMY_HOME, HOME, Layer, beside, cell_set, rows
from engine.chart import Chart
from engine.objects import Army
from engine.orders import BLAST
from engine.view import FOG, Man, View

# In rounds. What was learned goes stale, as the enemy's men move.
_SENTRY_MEMORY = 200
_BUMP_MEMORY = 1000
_SEARCH_MEMORY = 300
_ALARM = 12  # after a hit on my goal
_INTRUSION = 30  # after a sign of the enemy in my home
_MOVEMENT = 15  # after an enemy fighter was seen to move
_LULL = 40  # without a hit or a fallen wall, after which waiting is taken to be useless
_PROBE = 8  # of shooting at nothing

_MY_HALF, _INSIDE = rows(0, 11), rows(0, 7)


class BotChart(Chart):
    """All of a bot's lasting knowledge. It comes from views, so a rebuilt bot learns the same."""

    def __init__(self, army: Army) -> None:
        super().__init__(army)
        self.round = 0
        self.standing_enemies = 0
        self.settled_enemies = 0  # those of them who have not moved for three rounds
        self.armed = 0  # those of the enemies and sentries that can fight
        self.enemy_goals = 0  # that are men, in sight or where they last stood
        self.unseen_walls = 0  # those of them that hold no man
        self.last_intrusion = 0  # where the enemy last showed in my half
        self.is_undisturbed = True  # nobody has been hit, and no enemy has been inside my walls
        self.searched = 0  # where my men have lately been, or been next to
        self._last_moved: dict[str, int] = {}
        self._full_life: dict[int, int] = {}  # of the enemy last seen in a cell
        self._wounds: Wounds = {}
        self._stood_twice = 0
        self._tried_again = 0
        self._intrusion = -_INTRUSION
        self._last_progress = 0
        self._enemy_moved: int | None = None
        self._lull = (0, 0)  # the length and the last round of the latest long one
        self._goal_hit = -_ALARM
        self._last_damage = 0

    def learn(self, view: View) -> None:
        """Take in the view before one of my turns."""
        before, foes = self.view if self.round else view, self.foes
        if self.round and view.turn == before.turn:
            return
        self.look(view)
        if self.round:
            self._note_moves(before)
            self._note_damage(before, view, foes)
        self.round += 1
        if self.round % _SEARCH_MEMORY == 0:
            self.searched = 0
        self.searched |= self.men | beside(self.men)
        self._note_enemies(foes, view.theirs.total.number < before.theirs.total.number)
        self._note_intruders()
        self._review_bumps()

    @property
    def unsearched(self) -> int:
        return BOARD ^ self.searched

    @property
    def goal_is_under_fire(self) -> bool:
        return self.round - self._goal_hit < _ALARM

    @property
    def quiet_rounds(self) -> int:
        return self.round - self._last_damage

    @property
    def enemy_has_moved(self) -> bool:
        return self._enemy_moved is not None

    @property
    def enemy_is_moving(self) -> bool:
        return self._enemy_moved is not None and self.round - self._enemy_moved < _MOVEMENT

    @property
    def is_invaded(self) -> bool:
        return self.round - self._intrusion < _INTRUSION

    @property
    def lulls(self) -> int:
        """How many times over my men have lately waited too long for anything to happen."""
        length, ended = self._lull
        return length // _LULL if self.round - ended < 2 * _LULL else 0

    def life_at(self, cell: int) -> float:
        """What an enemy probably has left."""
        return max(self._full_life.get(cell, 1) - self._wounds.get(cell, 0), 1)

    def rounds_still(self, man: Man) -> int:
        return self.round - self._last_moved.get(man.kind.char, 1)

    def _note_moves(self, before: View) -> None:
        earlier = {man.kind.char: man.cell for man in before.men}
        for man in self.view.men:
            if man.cell != earlier[man.kind.char]:
                self._last_moved[man.kind.char] = self.round + 1
        self.note_bumps(before, self.view.men)

    def _review_bumps(self) -> None:
        if self.round % _BUMP_MEMORY == 0:
            self.bumps = self._tried_again = 0
        self.unseen_walls &= self.bumps
        if manless := self._bumps_without_men():
            # Perhaps a man stood there and has left. What stops a second try is a wall.
            self.unseen_walls |= manless & self._tried_again
            self.bumps ^= manless & ~self._tried_again
            self._tried_again |= manless

    def _bumps_without_men(self) -> int:
        """Those beside which a fighter has waited so long that he would have hit a man there."""
        if not self.bumps or self.quiet_rounds < _PROBE:
            return 0
        fighters = (man for man in self.view.men if man.kind.fights)
        waiting = cell_set(man.cell for man in fighters if self.rounds_still(man) >= _PROBE)
        return self.bumps & beside(waiting)

    def _note_damage(self, before: View, view: View, foes: int) -> None:
        if view.mine.goal.life < before.mine.goal.life:
            self._goal_hit = self.round
        if view.mine.total != before.mine.total or view.theirs.total != before.theirs.total:
            self._last_damage = self._last_progress = self.round
        has_explored = view.cells.count(FOG) < before.cells.count(FOG)
        if has_explored or view.theirs.walls < before.theirs.walls:
            self._last_progress = self.round
        if view.mine.walls < before.mine.walls and not self._blasts_at_home(view):
            walls = Layer(self.legend.my_walls)
            self._note_intrusion(walls.on(before.cells) ^ walls.on(view.cells))
        if self.armed and (lull := self.round - self._last_progress) >= _LULL:
            self._lull = lull, self.round
        elif not self.armed:
            self._last_progress = self.round
        self._wounds = with_hits(self._wounds, before, view, foes)

    def _blasts_at_home(self, view: View) -> bool:
        return any(
            command.verb == BLAST and beside(HOME) >> man.cell & 1
            for man in view.men
            for command in man.program
        )

    def _note_intruders(self) -> None:
        if self.foes & _MY_HALF or self._goal_hit == self.round:
            self._note_intrusion(self.foes & _MY_HALF)
        if self._last_damage or self.last_intrusion & _INSIDE:
            self.is_undisturbed = False

    def _note_intrusion(self, cells: int) -> None:
        self._intrusion, self.last_intrusion = self.round, cells
        self._enemy_moved = self._enemy_moved or -_MOVEMENT

    def _note_enemies(self, earlier: int, has_killed: bool) -> None:
        foes, known = self.foes, earlier | self.sentries
        self.settled_enemies = foes & self._stood_twice
        self._stood_twice = foes & self.standing_enemies
        self.standing_enemies = foes & earlier
        for cell in members(foes):
            self._full_life[cell] = self.legend.life_of_foe[self.view.cells[cell]]
        gone = self.sentries_gone(2 * _SENTRY_MEMORY if self.enemy_has_moved else inf)
        self.forget_sentries(gone)
        if gone & beside(foes & ~known) and not has_killed:
            self._enemy_moved = self.round
        self.note_sentries(self.standing_enemies if self.enemy_is_moving else foes)
        unseen = self.armed & self.sentries & ~foes
        self.armed = self.showing(self.legend.armed_foes) | unseen
        # If I recall more fighters than he has, those seen longest ago have moved or died.
        if (surplus := self.armed.bit_count() - self.view.theirs.fight.number) > 0:
            self.forget_sentries(oldest := self.oldest_sentries(unseen, surplus))
            self.armed ^= oldest
        # One who comes into sight as another falls stood behind him, and has none of his wounds.
        present = foes | self.sentries
        self._wounds = after_moves(self._wounds, present if has_killed else known, present)
        # Nobody can stand unseen beside one of my men, so one who is new there has walked up.
        watchers = cell_set(
            man.cell for man in self.view.men if man.kind.view and self.rounds_still(man)
        )
        if self.armed & ~known & (beside(watchers) | ~ENEMY_HOME):
            self._enemy_moved = self.round
        out_of_sight = self.enemy_goals & self.sentries & ~foes
        self.enemy_goals = self.showing(self.legend.possible_goals) & foes | out_of_sight
