"""The styles of maze. Each drafts a plan, which is drafted again if it is illegal or too short."""

from collections.abc import Callable
from random import Random

from engine.board import COLS
from engine.generator.chambers import chamber_maze
from engine.generator.placing import SAFE_WALK
from engine.generator.plan import LAST_COL, RAMPART, Plan, across, at, block
from engine.survey import steps_from, steps_from_row_10

Style = Callable[[Random], Plan]

_IN_A_CORNER = 0.2  # of garrisons. A corner is the easiest place to hold, and the first searched


def corridors(dice: Random) -> Plan:
    """Narrow passages that fork and double back."""
    heights = dice.sample([1, 1, 1, 2], 4)
    return Plan(chamber_maze(dice, heights, range(3, 12)))


def rooms(dice: Random) -> Plan:
    """Three storeys of rooms, with one way through them."""
    heights = dice.choice([[2, 2, 2], [3, 1, 2], [2, 1, 3], [2, 3, 1]])
    return Plan(chamber_maze(dice, heights, range(4, 10)))


def fortress(dice: Random) -> Plan:
    """A keep inside three curtain walls, each with its gate on the side away from the last."""
    left, right = dice.randint(1, 3), LAST_COL - dice.randint(1, 3)
    walls = _curtain(RAMPART, left, right) - {at(RAMPART, left + dice.randint(7, 22))}
    for tower in (left, right - 2):
        walls |= across(RAMPART + 1, (tower, tower + 2))
    for row, gate_on_left in ((6, True), (4, False), (2, True)):
        left, right = left + dice.randint(2, 7), right - dice.randint(2, 7)
        walls |= _curtain(row, left, right)
        walls.remove(at(dice.randint(0, 1), left if gate_on_left else right))
    throne = (left + right + 1) // 2
    return Plan(walls | across(0, (throne - 1, throne + 1)), keep=at(0, throne))


def _curtain(bottom: int, left: int, right: int) -> set[int]:
    return block(0, left, bottom, right) - block(0, left + 1, bottom - 1, right - 1)


def chevrons(dice: Random) -> Plan:
    """A gallery behind the rampart, then a slalom between slanting walls to a vault."""
    slant = dice.choice([(0, 1, 2, 2, 1, 0), (2, 1, 0, 0, 1, 2), (0, 1, 2, 3, 4, 5)])
    pitch, vault = dice.randint(4, 6), LAST_COL - dice.randint(4, 6)
    walls = across(RAMPART) - {at(RAMPART, dice.randint(4, 20))} | across(6, range(1, COLS))
    for number, col in enumerate(range(2, vault - max(slant) - 2, pitch)):
        rows = range(5) if number % 2 else range(1, 6)
        walls |= {at(row, col + slant[row]) for row in rows}
    walls |= block(0, vault, 4, vault) | across(4, range(vault, LAST_COL))
    walls |= across(2, range(vault + 2, COLS))
    return Plan(walls, keep=at(0, LAST_COL))


def catacombs(dice: Random) -> Plan:
    """Three tunnels through solid rock, lined with niches."""
    gate, first, second = dice.randint(8, 28), dice.randint(36, 45), dice.randint(4, 20)
    walls = _tunnels(gate, first, second)
    spacing = dice.randint(4, 6)
    for row in (0, 3, 6):
        walls -= across(row, range(dice.randint(1, spacing), COLS, spacing))
    muster = dice.randint(1, 33)
    return Plan(walls - across(RAMPART + 1, range(muster, muster + 13)))


def garrison(dice: Random) -> Plan:
    """Rooms that lead to a hall at the back, where the whole army is packed round the goal.

    A pillar leaves it two sides to shield. A whole wall there would be dug through from behind,
    where no guard can reach.
    """
    keep = 0 if dice.random() < _IN_A_CORNER else dice.randint(4, LAST_COL - 4)
    hall = block(0, max(keep - 4, 0), 2, max(keep + 4, 8))
    heights = dice.choice([[3, 1, 2], [3, 2, 1]])
    walls = chamber_maze(dice, heights, range(4, 10)) - hall | across(0, [keep - 1])
    return Plan(_shortened(walls, keep), keep, is_packed=True)


def _shortened(walls: set[int], keep: int) -> set[int]:
    """With one more door, as an army that must march out and home again wants a short way."""
    inward, outward = steps_from_row_10(walls), steps_from([keep], walls)
    walks = {
        wall: inward[wall] + outward[wall] - 1
        for wall in sorted(walls & inward.keys() & outward.keys())
    }
    safe = [wall for wall, walk in walks.items() if walk >= SAFE_WALK]
    return walls - {min(safe, key=walks.__getitem__)} if safe else walls


def bedrock() -> Plan:
    """As many walls as we know how to fit in a home, for armies that insist on them."""
    return Plan(_tunnels(1, LAST_COL - 1, 1))


def _tunnels(gate: int, first_shaft: int, second_shaft: int) -> set[int]:
    shafts = block(8, gate, 9, gate) | block(5, first_shaft, 6, first_shaft)
    shafts |= block(2, second_shaft, 3, second_shaft)
    return block(0, 0, 9, LAST_COL) - across(1) - across(4) - across(7) - shafts


def dyke(walls: int) -> Plan:
    """The most from few walls: one line that sends the enemy up to row 0 and down again."""
    length = min(walls, LAST_COL)
    plan = {at(min(along + 1, 9), COLS - length + along) for along in range(length)}
    # Baffles stand on the line and hang from the top in turn, and are built whole or not at all.
    for number, col in enumerate(range(14, LAST_COL - 1, 5)):
        if len(plan) + 8 <= walls:
            plan |= block(1, col, 8, col) if number % 2 else block(0, col, 7, col)
    return Plan(plan)


# A seed alone picks among these. Adding one would change the maze that every seed stands for.
SEEDED_STYLES = (corridors, rooms, fortress, chevrons, catacombs)
STYLES: dict[str, Style] = {style.__name__: style for style in (*SEEDED_STYLES, garrison)}
