"""What the characters on a view mean, for any army."""

from collections.abc import Iterable
from functools import lru_cache

from engine.game import UNBREAKABLE
from engine.objects import Army, Kind
from engine.view import EMPTY, ENEMY, FOG

Codes = frozenset[int]  # bytes of `View.cells`

UNSEEN, VACANT = frozenset([FOG]), frozenset([FOG, EMPTY])


class Legend:
    """Each set is of codes. A man who looks like a wall is taken for one."""

    def __init__(self, army: Army) -> None:
        kinds = army.kinds
        walls = [kind for kind in kinds if kind.is_wall]
        weak = [kind for kind in walls if kind.life < UNBREAKABLE]
        goals = [kind for kind in kinds if kind.is_goal]
        disguises = {kind.shown for kind in walls} | {" "}
        foes = [kind for kind in kinds if kind.shown not in disguises]

        self.my_goals = _mine(goals)
        self.my_walls = _mine(weak) - self.my_goals  # that a blaster may fire at
        self.their_walls = _theirs(walls)
        self.solid = _mine(kind for kind in kinds if not kind.moves) | self.their_walls
        self.breakable = _theirs(weak) | self.my_walls
        self.foes = _theirs(foes)
        self.armed_foes = _theirs(kind for kind in foes if kind.fights)
        self.possible_goals = _theirs(kind for kind in goals if kind in foes or kind in weak)
        self.their_goals = _theirs(goals) - _theirs(kind for kind in kinds if not kind.is_goal)
        self.life_of_foe = {ord(kind.shown) + ENEMY: kind.life for kind in foes}

        # Walls that look alike are all taken for the hardest of them that can be broken.
        lives = {kind.shown: max(kind.life, 1) for kind in sorted(weak, key=lambda kind: kind.life)}
        self.diggable = [
            (_theirs(kind for kind in weak if lives[kind.shown] == life), life)
            for life in sorted(set(lives.values()))
        ]
        self.hardest_wall = max((kind.life for kind in weak), default=0)

        blind = [kind for kind in kinds if not kind.view]
        self.has_blanks = any(kind.shown == " " for kind in kinds)
        self.has_hidden_men = len(foes) + len(walls) < len(kinds)
        self.has_unseen_men = self.has_hidden_men or any(kind.fights for kind in blind)
        self.has_hidden_walls = " " in lives or any(kind.blasts for kind in blind)
        self.has_wall_goal = any(kind.is_goal for kind in walls)
        self.has_unbreakable_goal = any(kind.is_goal for kind in walls if kind not in weak)
        self.fixed_fighters = sum(kind.fights and not kind.moves for kind in kinds)


legend_of = lru_cache(maxsize=32)(Legend)


def _mine(kinds: Iterable[Kind]) -> Codes:
    return frozenset(ord(kind.char) for kind in kinds)


def _theirs(kinds: Iterable[Kind]) -> Codes:
    return frozenset(ord(kind.shown) + ENEMY for kind in kinds if kind.shown != " ")
