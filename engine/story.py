"""A finished game in brief. It comes from one side's views, so it tells no more than they did."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.view import Stats, View


class Moment(NamedTuple):
    turn: int
    text: str


class Story:
    def __init__(self, view: View, names: tuple[str, str]) -> None:
        """`names` are those of the view's side, and of the other."""
        self.names = names
        self.lives = [(view.mine.total.life, view.theirs.total.life)]  # after each turn
        self.moments: list[Moment] = []
        self.fallen: tuple[list[str], list[str]] = [], []  # mine by letter, and theirs by role
        self._view = view

    def follow(self, view: View) -> None:
        before, self._view = self._view, view
        self.lives.append((view.mine.total.life, view.theirs.total.life))
        if (view.mine, view.theirs) != (before.mine, before.theirs):
            for text in self._changes(before, view):
                if not (text.startswith("First") and text in (each.text for each in self.moments)):
                    self.moments.append(Moment(view.turn, text))

    def _changes(self, before: View, after: View) -> Iterator[str]:
        living = {man.kind.char for man in after.men}
        mine = [m.kind for m in before.men if not (m.kind.char in living or m.kind.is_goal)]
        named = [f"{kind.char} ({kind.role})" for kind in mine if not kind.is_wall]
        sides = [(before.mine, after.mine, named), (before.theirs, after.theirs, [])]
        for name, (was, now, known), fallen in zip(self.names, sides, self.fallen, strict=True):
            if now.total.life - now.goal.life < was.total.life - was.goal.life:
                yield "First contact"
            if now.walls < was.walls:
                yield f"First breach of {name}'s walls"
            if now.goal != was.goal:
                yield f"First hit on {name}'s goal"
            goals_lost = was.goal.number - now.goal.number
            for at, role in enumerate(_roles_lost(was, now)):
                fallen.append(known[at][0] if at < len(known) else role)
                yield f"{name} loses {known[at] if at < len(known) else f'a {role}'}"
            if goals_lost:
                yield f"{name}'s goal falls"


def _roles_lost(was: Stats, now: Stats) -> list[str]:
    """The statistics tell fighters and blasters from other men, and no more."""
    lost = was.total.number - now.total.number - (was.goal.number - now.goal.number)
    roles = ["blaster"] * (was.blast.number - now.blast.number)
    roles += ["fighter"] * (was.fight.number - now.fight.number)
    return (roles + ["man"] * lost)[: max(lost, 0)]
