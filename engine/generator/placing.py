"""Where goals, guards, attackers and left-over objects belong in a maze that stands."""

from collections.abc import Collection, Iterable, Iterator
from random import Random

from engine.board import COLS
from engine.errors import NotAllowed
from engine.generator.plan import Plan
from engine.generator.site import Site
from engine.objects import Army, Kind
from engine.routes import steps_between
from engine.survey import BESIDE, steps_from_row_10

SAFE_WALK = 62  # so that even the cells beside a goal are more than 60 steps in
_AMPLE_WALK = 110  # any longer only makes a slow game
_GUARD_SPACING = 7


def furnish(site: Site, wanted: list[Kind], dice: Random, plan: Plan) -> None:
    """Add one object for each entry of `wanted`, or raise `NotAllowed`."""
    guards = guards_of(site.army)
    goals = [kind for kind in wanted if kind.is_goal]
    others = [kind for kind in wanted if not kind.is_goal]
    _fill(site, goals, _hiding_places(site, dice, plan.keep))
    _fill(site, [kind for kind in others if kind.is_wall], _wall_places(site))
    if plan.is_packed:
        men = [kind for kind in others if not kind.is_wall]
        # Innermost are those who cannot leave, and then those who can only be a shield.
        men.sort(key=lambda kind: (kind.moves, kind.fights, kind.x_ray, kind.life))
        _fill(site, men, _round_the_goal(site))
        return
    attackers = [kind for kind in others if kind.moves and kind not in guards]
    _fill(site, attackers, _muster_places(site, dice, guards, len(attackers)))
    posted = [kind for kind in others if kind in guards]
    _fill(site, [kind for kind in posted if not kind.moves], _guard_posts(site, guards))
    _fill(site, [kind for kind in posted if kind.moves], _unblocked_first(site, guards))
    fixtures = [kind for kind in others if not (kind.moves or kind.is_wall or kind in guards)]
    _fill(site, fixtures, _corners(site))


def guards_of(army: Army) -> list[Kind]:
    """The fighters who stay at home: those who cannot move, and a third of the plain ones."""
    fighters = [kind for kind in army.kinds if kind.fights and kind.max and not kind.is_goal]
    fixed = [kind for kind in fighters if not (kind.moves or kind.is_wall)]
    mobile = [kind for kind in fighters if kind.moves]
    plain = [kind for kind in reversed(mobile) if not (kind.x_ray or kind.blasts)]
    return fixed + sorted(plain, key=lambda kind: kind.life)[: len(mobile) // 3]


def _fill(site: Site, kinds: list[Kind], places: Iterable[int]) -> None:
    """Put each kind on the next place that takes it. Places are only worked out if needed."""
    remaining = iter(places)
    for kind in sorted(kinds, key=lambda kind: not kind.is_wall):
        if not any(site.put(kind, cell) for cell in remaining):
            raise NotAllowed(f"there is no room for {max(kind.min, 1)} of {kind.char}")


def _hiding_places(site: Site, dice: Random, keep: int | None) -> Iterator[int]:
    """Far to walk to, deep for a blaster, open on few sides, and in nobody's way."""
    steps = site.steps()
    needed = _ways_out(site, steps)

    def merit(cell: int, beside: int | None = None) -> tuple[bool, int, float]:
        shelter = -12 * (cell // COLS) - 25 * site.exits(cell)
        astray = (
            abs(steps[cell] - _AMPLE_WALK) if beside is None else 4 * steps_between(cell, beside)
        )
        return cell not in needed, min(steps[cell], SAFE_WALK), shelter - astray + dice.random()

    first = max(steps.keys() - site.objects, key=merit, default=0) if keep is None else keep
    yield first
    # Further goals stay near the first, so that one set of guards serves them all.
    yield from sorted(steps, key=lambda cell: merit(cell, first), reverse=True)
    yield from steps  # those that a goal which is a wall could not take


def _wall_places(site: Site) -> Iterator[int]:
    """From the far end outwards, so that dead ends fill up before the ways that lead to them."""
    for _ in range(2):  # a wall refused at first may fit once the dead end behind it is full
        yield from reversed(site.steps())


def _round_the_goal(site: Site) -> Iterator[int]:
    """Every open cell, those first that are the shortest walk from a goal."""
    cells = site.goals() or [max(site.steps())]
    found = set(cells)
    for cell in cells:
        yield cell
        fresh = [near for near in _open(site, cell) if near not in found]
        found.update(fresh)
        cells += fresh
    yield from site.steps()


def _guard_posts(site: Site, guards: list[Kind]) -> Iterator[int]:
    """Choke points on the way to the goal, the innermost first, that shut no attacker in."""
    steps = site.steps()
    free = [cell for cell in reversed(steps) if cell not in site.objects]
    ward = min(site.goals(), key=steps.__getitem__, default=free[0] if free else 0)
    needed = _ways_out(site, steps, but=guards)
    way = [cell for cell in site.way_out(ward, steps) if cell not in needed]
    chokes = [cell for cell in way if _is_choke(site, cell)]
    doorways = [cell for cell in chokes if any(site.exits(near) > 2 for near in _open(site, cell))]
    for cell in chokes[:1] + doorways + chokes:
        posted = [steps[at] for at, kind in site.objects.items() if kind.fights and at in way]
        if all(abs(steps[cell] - other) >= _GUARD_SPACING for other in posted):
            yield cell
    yield from sorted(free, key=lambda cell: (cell in needed, steps_between(cell, ward)))


def _unblocked_first(site: Site, guards: list[Kind]) -> Iterator[int]:
    """A guard who can move must not be shut in behind one who cannot."""
    reach = steps_from_row_10({cell for cell, kind in site.objects.items() if not kind.moves})
    yield from (cell for cell in _guard_posts(site, guards) if cell in reach)
    yield from _guard_posts(site, guards)


def _open(site: Site, cell: int) -> list[int]:
    return [near for near in BESIDE[cell] if near not in site.walls]


def _is_choke(site: Site, cell: int) -> bool:
    """Whether a man here bars a passage, having walls on two opposite sides."""
    ways = _open(site, cell)
    return len(ways) == 2 and sum(ways) == 2 * cell


def _muster_places(site: Site, dice: Random, guards: list[Kind], men: int) -> Iterator[int]:
    """Side by side, as near to row 10 as can be, and not behind anything that stays put."""
    staying = {cell for cell, kind in site.objects.items() if not kind.moves or kind in guards}
    steps = steps_from_row_10(staying)
    if free := [cell for cell in steps if cell not in site.objects]:
        front = [cell for cell in free if steps[cell] == steps[free[0]]]
        roomy = [cell for cell in front if cell - men // 2 in front and cell + men // 2 in front]
        middle = dice.choice(roomy or front)
        free.sort(key=lambda cell: (steps[cell], steps_between(cell, middle)))
        # Left to right, so that the men stand in the order of their letters.
        yield from sorted(free[:men], key=lambda cell: (steps[cell], cell))
    yield from site.steps()


def _corners(site: Site) -> Iterator[int]:
    """Dead ends and corners, off the ways that men need."""
    steps = site.steps()
    needed = _ways_out(site, steps)
    yield from sorted(steps, key=lambda cell: (cell in needed, site.exits(cell), -steps[cell]))


def _ways_out(site: Site, steps: dict[int, int], but: Collection[Kind] = ()) -> set[int]:
    """The cells by which the men who can move leave home."""
    men = [cell for cell, kind in site.objects.items() if kind.moves and kind not in but]
    return {cell for start in men for cell in site.way_out(start, steps)}
