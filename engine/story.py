"""A finished game in brief. It comes from one side's views, so it tells no more than they did."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.view import View


class Moment(NamedTuple):
    turn: int
    text: str


class Story:
    def __init__(self, view: View, names: tuple[str, str]) -> None:
        """`names` are those of the view's side, and of the other."""
        self.names = names
        self.lives = [(view.mine.total.life, view.theirs.total.life)]  # after each turn
        self.moments: list[Moment] = []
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
        fallen = [m.kind.char for m in before.men if not (m.kind.char in living or m.kind.is_goal)]
        sides = (before.mine, after.mine), (before.theirs, after.theirs)
        for name, (was, now), known in zip(self.names, sides, ("".join(fallen), ""), strict=True):
            if now.total.life - now.goal.life < was.total.life - was.goal.life:
                yield "First contact"
            if now.walls < was.walls:
                yield f"First breach of {name}'s walls"
            if now.goal != was.goal:
                yield f"First hit on {name}'s goal"
            goals_lost = was.goal.number - now.goal.number
            for at in range(was.total.number - now.total.number - goals_lost):
                yield f"{name} loses {known[at] if at < len(known) else 'a man'}"
            if goals_lost:
                yield f"{name}'s goal falls"
