"""Who steps where in one turn, so that men on tasks get past each other.

Men choose in order of right of way. One who wants a comrade's cell lends him that right, and the
comrade must move if he can. Where a corridor leaves no room to pass, the man backs out to a fork
instead, and the comrade follows him there.
"""

from engine.board import NEIGHBOURS
from engine.cellsets import near
from engine.tasks.task import Aim
from engine.tasks.walker import DIGGING, FIGHTING, RESTING, WALKING, Walker

_CLOSE = 4  # steps from his place, within which one who only accompanies others disturbs nobody


class Traffic:
    """Sets each walker's `step`. `floor` is the cells that hold nothing, or one of my men."""

    def __init__(self, at: dict[int, Walker], floor: int, turn: int) -> None:
        self._at = at
        self._floor, self._turn = floor, turn
        self._taken: set[int] = set()  # at the end of the turn
        self._asked: set[Walker] = set()  # who have chosen, or are choosing
        self._following: set[Walker] = set()

    def keep_clear(self, origin: int, cell: int) -> None:
        """Make room for the step of a man who runs a typed program."""
        if cell not in self._taken:
            self._taken.update((origin, cell))
            if (other := self._at.get(cell)) and other not in self._asked:
                self._give_way(other, None, None)
            self._taken.remove(origin)

    def steer(self) -> None:
        walkers = [walker for walker in self._at.values() if walker.state is WALKING]
        for walker in sorted(walkers, key=_right_of_way):
            if walker not in self._asked:
                self._advance(walker)

    def _advance(self, walker: Walker) -> bool:
        """Move him along a quickest route, if that can be done."""
        self._asked.add(walker)
        if walker.state is WALKING and (wants := walker.wants) is not None:
            other = self._at.get(wants)
            if other is None or other.step is not None:
                if self._enter(walker, wants):
                    return True
            elif self._pass(walker, other):
                return True
            if self._sidestep(walker):
                return True
        self._taken.add(walker.cell)
        return False

    def _pass(self, walker: Walker, other: Walker) -> bool:
        """Deal with a comrade who stands on the next cell."""
        if other in self._asked or other.cell in self._taken:
            return False
        if not _may_displace(walker, other) or self._are_shut_in(walker, other):
            return self._follow(walker, other)
        is_leaving = other.state is WALKING and other.wants != walker.cell
        if not is_leaving and self._sidestep(walker):
            return True
        if self._must_change_places(walker, other, walker.cell, other.cell) and self._back_out(
            walker, other
        ):
            return True
        return self._displace(walker, other.cell, walker)

    def _are_shut_in(self, walker: Walker, other: Walker) -> bool:
        """With no fork at either end, a man who is driven off his way can only drive back."""
        if other.purpose.keeps_behind or not other.purpose.targets:
            return False
        return not (
            self._has_fork(walker.cell, other.cell) or self._has_fork(other.cell, walker.cell)
        )

    def _follow(self, walker: Walker, other: Walker) -> bool:
        """Let the man ahead choose first. He may need to back out, and move the walker too."""
        if other in self._following:
            return False
        self._following.add(walker)
        self._asked.remove(walker)
        self._advance(other)
        self._asked.add(walker)
        return walker.step is not None or self._enter(walker, other.cell)

    def _sidestep(self, walker: Walker) -> bool:
        """Take another step that is as good as the one that he wanted."""
        for cell in NEIGHBOURS[walker.cell]:
            # The field is asked last, as it may have to be flooded.
            if self._is_free(cell) and walker.way and walker.way.is_best_step(walker.cell, cell):
                walker.wants = cell
                return self._enter(walker, cell)
        return False

    def _is_free(self, cell: int) -> bool:
        """Whether it will be empty, as far as is settled."""
        if cell in self._taken or not self._floor & 1 << cell:
            return False
        return cell not in self._at or self._at[cell].step is not None

    def _enter(self, walker: Walker, cell: int) -> bool:
        if not self._is_free(cell):
            return False
        self._taken.add(cell)
        walker.step = cell
        return True

    def _displace(self, walker: Walker, cell: int, leader: Walker | None) -> bool:
        """Take a cell, and move on whoever stands there. It is all for the leader's sake."""
        other = self._at.get(cell)
        if other is None or other in self._asked or cell in self._taken:
            return self._enter(walker, cell)
        self._taken.add(cell)
        if self._give_way(other, walker, leader):
            walker.step = cell
        return walker.step is not None

    def _give_way(self, walker: Walker, behind: Walker | None, leader: Walker | None) -> bool:
        self._asked.add(walker)
        if walker.state is FIGHTING:
            return False
        wants = walker.wants if walker.state is WALKING else None
        if wants is not None and not (behind and wants == behind.cell):
            is_trap = behind and self._must_change_places(behind, walker, walker.cell, wants)
            if not is_trap and self._displace(walker, wants, leader):
                return True
        lane = leader.way.step(walker.cell) if leader and leader.way else None
        cells = sorted(self._exits(walker.cell), key=lambda cell: (cell == lane, *self._rank(cell)))
        return any(self._displace(walker, cell, leader) for cell in cells)

    def _back_out(self, walker: Walker, other: Walker) -> bool:
        if other.state is FIGHTING or not self._has_fork(other.cell, walker.cell):
            return False
        self._asked.add(other)
        for cell in sorted(self._exits(walker.cell, other.cell), key=self._rank):
            if self._displace(walker, cell, other):
                if not self._enter(other, walker.cell):
                    self._taken.add(other.cell)
                return True
        self._asked.remove(other)
        return False

    def _must_change_places(self, walker: Walker, other: Walker, rear: int, front: int) -> bool:
        """Whether driving a comrade on from `front` could only shut him in beyond the walker."""
        way = walker.way
        if way is None or not _may_displace(walker, other):
            return False
        while way.step(rear) == front:
            exits = self._exits(front, rear)
            if len(exits) > 1:
                return False
            if not exits:
                goes_on = way.step(front) is not None
                return _would_leave(other, front, rear) or (goes_on and other.state is RESTING)
            rear, front = front, exits[0]
        return way.step(rear) is None and _would_leave(other, front, rear)

    def _has_fork(self, origin: int, cell: int) -> bool:
        """Whether the corridor that leads from `origin` through `cell` comes to a fork."""
        last = origin
        while len(exits := self._exits(cell, last)) == 1 and cell != origin:
            last, cell = cell, exits[0]
        return len(exits) > 1

    def _exits(self, cell: int, but: int | None = None) -> list[int]:
        return [to for to in NEIGHBOURS[cell] if to != but and self._floor & 1 << to]

    def _rank(self, cell: int) -> tuple[bool, int]:
        """Free cells first. Ties fall differently in each turn, so that no jam repeats itself."""
        return cell in self._at, hash((cell, self._turn))


def _right_of_way(walker: Walker) -> tuple[bool, bool, float]:
    """A hurt man who is sent home goes first, as he may be shot while he waits."""
    kind, _, life, _ = walker.man
    is_fleeing = life < kind.life and walker.task.aim is Aim.GO and not walker.purpose.wary
    return not is_fleeing, walker.purpose.keeps_behind, walker.since


def _may_displace(walker: Walker, other: Walker) -> bool:
    if walker.way is other.way:
        return False
    if other.state is DIGGING and _would_stay_at(walker, other):
        return False  # or each would drive the other off for ever
    if walker.task.ward == other.man.kind.char:  # only to get at an enemy, and if he does not mind
        return bool(walker.purpose.verb) and other.purpose.keeps_behind and other.state is RESTING
    if other.purpose.leaders >> walker.cell & 1:
        return True
    if walker.purpose.keeps_behind and near(1 << walker.cell, _CLOSE) & walker.purpose.area:
        return False
    if walker.task != other.task or walker.place != other.place:
        return True
    if walker.spot is not None or (other.spot is not None and walker.purpose.settles):
        return False
    # Of men sent to one enemy or wall, those who can harm it go first.
    if walker.purpose.verb != other.purpose.verb:
        return bool(walker.purpose.verb)
    if other.wants == walker.cell:
        return True
    return other.state is not WALKING and not walker.purpose.keeps_behind


def _would_stay_at(walker: Walker, digger: Walker) -> bool:
    """Whether he wants a digger's cell for itself, or to dig from it, rather than to pass."""
    is_his_place = walker.spot == digger.cell or walker.purpose.area >> digger.cell & 1
    return bool(is_his_place or (walker.man.kind.blasts and walker.task == digger.task))


def _would_leave(walker: Walker, front: int, rear: int) -> bool:
    """Whether a man at `front` would as soon be at `rear`."""
    way = walker.way
    if way is None or walker.purpose.keeps_behind:
        return True
    return way.rounds(rear) < way.rounds(front)
