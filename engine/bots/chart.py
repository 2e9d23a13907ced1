"""What a bot knows: the latest view as sets of cells, and what it recalls of earlier ones."""

from engine.board import COLS, members
from engine.bots.bumps import bumped_into
from engine.bots.cellsets import BOARD, ENEMY_HOME, beside, cell_set
from engine.bots.legend import Legend
from engine.objects import Army
from engine.view import EMPTY, FOG, Man, View

# In rounds. What was learned goes stale, as the enemy's men move.
_SENTRY_MEMORY = 200
_BUMP_MEMORY = 80
_SEARCH_MEMORY = 300
_ALARM = 12


class Chart:
    view: View

    def __init__(self, army: Army) -> None:
        self.legend = Legend(army)
        self.round = 0
        self.men = 0  # mine that can move
        self.enemies = 0  # their men in sight
        self.standing_enemies = 0
        self.searched = 0  # where my men have lately been, or been next to
        self.last_moved: dict[str, int] = {}
        self._sentries: dict[int, int] = {}  # enemies last seen standing: cell, round
        self._bumps: dict[int, int] = {}
        self._goal_hit = -_ALARM
        self._last_damage = 0

    def learn(self, view: View) -> None:
        """Take in the view before one of my turns. This is all of a bot's lasting knowledge."""
        if self.round:
            if view.turn == self.view.turn:
                return
            self._note_moves(self.view, view)
            self._note_damage(self.view, view)
        self.view = view
        self.round += 1
        self.men = cell_set(man.cell for man in view.men if man.kind.moves)
        if self.round % _SEARCH_MEMORY == 0:
            self.searched = 0
        self.searched |= self.men | beside(self.men)
        self._note_enemies()

    @property
    def sentries(self) -> int:
        """Enemies that stand still, or did when they were last in sight."""
        return cell_set(self._sentries)

    @property
    def bumps(self) -> int:
        return cell_set(self._bumps)

    @property
    def fog(self) -> int:
        """No man's land is known to hold no walls, so its fog does not count."""
        return self.legend.fog.on(self.view.cells) & ENEMY_HOME

    @property
    def unsearched(self) -> int:
        return BOARD ^ self.searched

    @property
    def goal_is_under_fire(self) -> bool:
        return self.round - self._goal_hit < _ALARM

    @property
    def quiet_rounds(self) -> int:
        return self.round - self._last_damage

    def rounds_still(self, man: Man) -> int:
        return self.round - self.last_moved.get(man.kind.char, 1)

    def _note_moves(self, before: View, view: View) -> None:
        earlier = {man.kind.char: man for man in before.men}
        for man in view.men:
            was = earlier[man.kind.char]
            if man.cell != was.cell:
                self.last_moved[man.kind.char] = self.round + 1
            if man.program and man.kind.moves:
                cell = bumped_into(before, was, view, man)
                if cell is not None:
                    self._bumps[cell] = self.round
        self._bumps = {
            cell: when
            for cell, when in self._bumps.items()
            if self.round - when < _BUMP_MEMORY and view.cells[cell] in (EMPTY, FOG)
        }

    def _note_damage(self, before: View, view: View) -> None:
        if view.mine.goal.life < before.mine.goal.life:
            self._goal_hit = self.round
        if view.mine.total != before.mine.total or view.theirs.total != before.theirs.total:
            self._last_damage = self.round

    def _note_enemies(self) -> None:
        enemies = self.legend.enemy_men.on(self.view.cells)
        self.standing_enemies, self.enemies = enemies & self.enemies, enemies
        self._sentries = {
            cell: when
            for cell, when in self._sentries.items()
            if enemies >> cell & 1
            or (self.round - when < _SENTRY_MEMORY and not self._is_in_sight(cell))
        }
        self._sentries.update(dict.fromkeys(members(self.standing_enemies), self.round))

    def _is_in_sight(self, cell: int) -> bool:
        return self.view.cells[cell] != EMPTY or any(
            _sees(self.view, man, cell) for man in self.view.men
        )


def _sees(view: View, man: Man, cell: int) -> bool:
    """Whether a man surely sees a cell: every object between them is taken to block sight."""
    (row, col), (to_row, to_col) = divmod(man.cell, COLS), divmod(cell, COLS)
    down, right = to_row - row, to_col - col
    if abs(down) > man.kind.view or abs(right) > man.kind.view:
        return False
    return man.kind.x_ray or not any(
        view.cells[at] != EMPTY
        for r in range(min(down, 0), max(down, 0) + 1)
        for c in range(min(right, 0), max(right, 0) + 1)
        if 4 * (down * c - right * r) ** 2 <= down * down + right * right
        and (at := man.cell + r * COLS + c) != man.cell
    )
