"""When a clock that runs fast must slow down: as soon as the player would want to look."""

from collections.abc import Sequence

from engine.cellsets import Layer, near
from engine.legend import legend_of
from engine.narration import is_dying, is_hurt
from engine.tasks import Activity, Doing
from engine.view import View

_ENEMY = "an enemy in sight"
_NEAR_GOAL = 5  # steps
_QUIET_TURNS = 10  # after which a hit, or an enemy in sight, is news again


class Lookout:
    def __init__(
        self, view: View, doings: Sequence[Doing], blow_turn: int, earlier: "Lookout | None"
    ) -> None:
        self._blow_turn = blow_turn
        self._held: dict[object, int] = dict.fromkeys(_facts(view, doings), view.turn)  # and when
        if earlier and _ENEMY in earlier._held:  # one who keeps to the edge of sight
            self._held.setdefault(_ENEMY, earlier._held[_ENEMY])

    def news(self, view: View, doings: Sequence[Doing], blow_turn: int) -> str:
        """The gravest that has happened since it was last asked, if anything has."""
        facts, since = _facts(view, doings), view.turn - _QUIET_TURNS
        new = [words for fact, words in facts.items() if self._held.get(fact, since) <= since]
        self._held |= dict.fromkeys(facts, view.turn)
        is_new_fight = blow_turn > self._blow_turn + _QUIET_TURNS
        self._blow_turn = blow_turn
        return new[0] if new else "A fight begins." if is_new_fight else ""


def _facts(view: View, doings: Sequence[Doing]) -> dict[object, str]:
    """Each is news when it becomes true. The gravest come first."""
    legend, codes = legend_of(view.army), set(view.cells)
    facts: dict[object, str] = {("mine", view.mine.total.number): "You lose a man."}
    for kind, _, life, _ in view.men:
        if life < kind.life:
            state = "badly hurt" if is_hurt(kind, life) else "hit"
            state = "nearly dead" if is_dying(kind, life) else state
            facts[kind.char, state] = f"{'Your goal' if kind.is_goal else kind.char} is {state}."
    facts |= {cell: "Something of yours is hit." for cell, _ in view.wounded_copies}
    facts["theirs", view.theirs.total.number] = "The enemy loses a man."
    if codes & legend.foes - legend.their_goals and _is_enemy_at_goal(view):
        facts["at my goal"] = "An enemy is near your goal!"
    if codes & legend.their_goals:
        facts["goal"] = "Their goal is in sight."
    if codes & legend.foes - legend.their_goals:
        facts[_ENEMY] = "An enemy is in sight."
    for man, doing in zip(view.men, doings, strict=True):
        if doing.activity is not Activity.BUSY:
            words = doing.reason or doing.text.removeprefix("idle: ").removesuffix("!")
            facts[man.kind.char, "stopped"] = f"{man.kind.char}: {words}."
    return facts


def _is_enemy_at_goal(view: View) -> bool:
    legend = legend_of(view.army)
    goals, foes = (Layer(codes).on(view.cells) for codes in (legend.my_goals, legend.foes))
    return bool(near(goals, _NEAR_GOAL) & foes)
