"""A game in play: turns, fighting, blasting and the end."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from random import Random

from engine.board import CELLS, MIRROR, NEIGHBOURS, TOWARDS
from engine.errors import KeepsCase, NotAllowed
from engine.objects import Kind
from engine.orders import FIGHT, HOLD_FIRE, MOVE, Command, Order, Program, read_order
from engine.setups import Setup
from engine.sight import Sight
from engine.view import EMPTY, ENEMY, Man, Result, Stats, View

QUIET_TURNS = 1200
MAX_TURNS = 14400
UNBREAKABLE = 100

# Half the cost of calling `Man`, which is done at every step that a man takes.
_new_man: Callable[[tuple[Kind, int, int, Program]], Man] = partial(tuple.__new__, Man)


class _Side:
    """One side's part of the truth, with every cell in its own view."""

    def __init__(self, setup: Setup) -> None:
        self.board = bytearray(CELLS)  # owners' characters, plus ENEMY for the other side's
        self.sight = Sight(setup.army, self.board)
        self.foes: set[int] = set()  # where the enemy's men stand
        self.wounded_copies: dict[int, int] = {}
        self.men = {
            kind.char: Man(kind, setup.cells.index(kind.char), kind.life, ())
            for kind in setup.army.kinds
            if kind.takes_orders and kind.char in setup.cells
        }
        self.stats = Stats()
        self.goal_walls = 0
        for char, number in Counter(setup.cells.replace(" ", "")).items():
            self.count(setup.army[char], number, number * setup.army[char].life)
        self.had_goal = self.stats.goal.number > 0

    def count(self, kind: Kind, number: int, life: int) -> None:
        self.stats = self.stats.changed(kind, number, life)
        self.goal_walls += number * (kind.is_goal and kind.is_wall)

    @property
    def has_lost(self) -> bool:
        return not (self.stats.goal if self.had_goal else self.stats.total).number

    @property
    def can_end_it(self) -> bool:
        return bool(self.stats.fight.number or self.goal_walls)


class Game:
    def __init__(self, setups: tuple[Setup, Setup], seed: int, defers_sight: bool = False) -> None:
        """With `defers_sight`, no enemy shows and no turn may be played until `work_out_sight`."""
        self.army = setups[0].army
        self.turn = 0
        self.result: Result | None = None
        self._dice = Random(seed)
        self._last_damage = 0
        self._vacated: set[int] = set()  # in this turn, as the side whose turn it is sees them
        self._walls = bytes(
            ord(kind.char) + owner
            for kind in self.army.kinds
            for owner in (0, ENEMY)
            if kind.is_wall
        )
        self._sides = first, second = _Side(setups[0]), _Side(setups[1])
        for setup, side, enemy in ((setups[0], first, second), (setups[1], second, first)):
            for cell, kind in setup.objects():
                _add(side, enemy, kind, cell)
        if not defers_sight:
            self._look()

    def work_out_sight(self) -> Iterator[None]:
        """Work out what each side sees at the start, in short steps."""
        for side in self._sides:
            yield from side.sight.work_out_sight()

    def next_turn_of(self, side: int) -> int:
        return self.turn + 1 + (self.turn + side) % 2

    def order(self, side: int, text: str) -> Order:
        """Replace a man's program, or raise `Unreadable` or `NotAllowed`."""
        order = read_order(self.army, text)
        men = self._sides[side].men
        man = men.get(order.kind.char)
        if man is None:
            raise NotAllowed(KeepsCase(f"{order.kind.char} is not on the board"))
        men[order.kind.char] = _new_man((man.kind, man.cell, man.life, order.program))
        return order

    def play_turn(self) -> None:
        side, enemy = self._sides[self.turn % 2], self._sides[1 - self.turn % 2]
        self.turn += 1
        # Enemies stand still meanwhile, so a man with no program and none beside him cannot act.
        waiting = [
            man
            for man in [*side.men.values()]
            if (man.program or not side.foes.isdisjoint(NEIGHBOURS[man.cell]))
            and not self._act(side, enemy, man)
        ]
        if self._vacated:
            self._try_again(side, enemy, waiting)
            self._look()
        if self.turn in (1, self._last_damage, self._last_damage + QUIET_TURNS, MAX_TURNS):
            self.result = self._judge()

    def view(self, side: int) -> View:
        me = self._sides[side]
        return View(
            self.army,
            side,
            self.turn,
            me.sight.chart(),
            tuple(me.men.values()),
            tuple(me.wounded_copies.items()),
            me.stats,
            self._sides[1 - side].stats,
            self.result,
        )

    def view_without_fog(self, side: int) -> View:
        """Everything, for when a game is over. An enemy that shows as a blank shows as itself."""
        looks = bytearray(range(256))
        looks[0] = EMPTY
        for kind in self.army.kinds:
            looks[ord(kind.char) + ENEMY] = ord(kind.shown.strip() or kind.char) + ENEMY
        return self.view(side)._replace(cells=bytes(self._sides[side].board.translate(looks)))

    def _look(self) -> None:
        self._vacated.clear()
        for side in self._sides:
            side.sight.refresh()

    def _try_again(self, side: _Side, enemy: _Side, waiting: list[Man]) -> None:
        """Targets only get fewer, so a man who has failed needs a cell beside him to clear."""
        is_far = self._vacated.isdisjoint
        while waiting:
            idle = [
                man
                for man in waiting
                if is_far(NEIGHBOURS[man.cell]) or not self._act(side, enemy, man)
            ]
            waiting = idle if len(idle) < len(waiting) else []

    def _act(self, side: _Side, enemy: _Side, man: Man) -> bool:
        """Carry out a man's first command that can succeed, and say whether there was one."""
        kind, cell, life, program = man
        if kind.is_wall and kind.char not in side.men:  # blasted earlier in this turn
            return False
        can_fight = kind.fights and not side.foes.isdisjoint(NEIGHBOURS[cell])
        for command in program:
            verb = command.verb
            if verb == MOVE:
                reach = TOWARDS[command.direction][cell]
                if not reach or side.board[reach[0]] or not kind.moves:
                    continue
                self._vacated.add(cell)
                _move(side, enemy, kind, cell, reach[0])
                cell = reach[0]
            elif verb == FIGHT:
                if not (can_fight and self._fight(side, enemy, TOWARDS[command.direction][cell])):
                    continue
            elif not (kind.blasts and self._blast(side, enemy, TOWARDS[command.direction][cell])):
                continue
            if command.times:
                program = _counted_down(program, command)
            elif verb != MOVE:
                return True
            side.men[kind.char] = _new_man((kind, cell, life, program))
            return True
        return can_fight and HOLD_FIRE not in program and self._fight(side, enemy, NEIGHBOURS[cell])

    def _fight(self, side: _Side, enemy: _Side, reach: tuple[int, ...]) -> bool:
        foes = [at for at in reach if at in side.foes]
        if foes:
            self._shoot(side, enemy, self._choose(foes))
        return bool(foes)

    def _blast(self, side: _Side, enemy: _Side, reach: tuple[int, ...]) -> bool:
        walls = [at for at in reach if side.board[at] in self._walls]
        if walls:
            self._strike_wall(side, enemy, self._choose(walls))
        return bool(walls)

    def _choose(self, targets: list[int]) -> int:
        return targets[int(self._dice.random() * len(targets))] if len(targets) > 1 else targets[0]

    def _shoot(self, side: _Side, enemy: _Side, target: int) -> None:
        if self._dice.random() >= 0.5:
            return
        self._last_damage = self.turn
        kind, cell = self.army[chr(side.board[target] - ENEMY)], MIRROR[target]
        victim = enemy.men.get(kind.char)
        life = (victim.life if victim else enemy.wounded_copies.get(cell, kind.life)) - 1
        if not life:
            self._vacated.add(target)
            _destroy(enemy, side, kind, cell, 1)
            return
        enemy.count(kind, 0, -1)
        if victim:
            enemy.men[kind.char] = _new_man((kind, cell, life, victim.program))
        else:
            enemy.wounded_copies[cell] = life

    def _strike_wall(self, side: _Side, enemy: _Side, target: int) -> None:
        kind, draw = self.army[chr(side.board[target] & ~ENEMY)], self._dice.random()
        if kind.life < UNBREAKABLE and draw * kind.life < 1:
            self._last_damage = self.turn
            self._vacated.add(target)
            if side.board[target] & ENEMY:
                _destroy(enemy, side, kind, MIRROR[target], kind.life)
            else:
                _destroy(side, enemy, kind, target, kind.life)

    def _judge(self) -> Result | None:
        first, second = self._sides
        if first.has_lost or second.has_lost:
            return "draw" if first.has_lost == second.has_lost else int(first.has_lost)
        can_end = first.can_end_it or second.can_end_it
        if not can_end or self.turn - self._last_damage >= QUIET_TURNS or self.turn >= MAX_TURNS:
            return "draw"
        return None


def _add(owner: _Side, other: _Side, kind: Kind, cell: int) -> None:
    owner.board[cell] = ord(kind.char)
    other.board[MIRROR[cell]] = ord(kind.char) + ENEMY
    if not kind.is_wall:
        other.foes.add(MIRROR[cell])
    owner.sight.add_mine(kind, cell)
    other.sight.add_enemy(kind, MIRROR[cell])


def _move(owner: _Side, other: _Side, kind: Kind, origin: int, cell: int) -> None:
    owner.board[cell], owner.board[origin] = owner.board[origin], 0
    owner.sight.move_mine(kind, origin, cell)
    origin, cell = MIRROR[origin], MIRROR[cell]
    other.board[cell], other.board[origin] = other.board[origin], 0
    other.foes.remove(origin)
    other.foes.add(cell)
    other.sight.move_enemy(kind, origin, cell)


def _destroy(owner: _Side, other: _Side, kind: Kind, cell: int, life: int) -> None:
    owner.board[cell] = other.board[MIRROR[cell]] = 0
    owner.men.pop(kind.char, None)
    owner.wounded_copies.pop(cell, None)
    owner.count(kind, -1, -life)
    other.foes.discard(MIRROR[cell])
    owner.sight.remove_mine(kind, cell)
    other.sight.remove_enemy(kind, MIRROR[cell])


@lru_cache(maxsize=1024)  # many men have the same program
def _counted_down(program: Program, command: Command) -> Program:
    """Of two equal commands, it is always the earlier that succeeds."""
    at, (verb, direction, times) = program.index(command), command
    rest = (Command(verb, direction, times - 1),) if times and times > 1 else ()
    return program[:at] + rest + program[at + 1 :]
