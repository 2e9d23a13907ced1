"""What sets the three opponents apart."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Level:
    blurb: str
    keys_per_second: float
    raiders: int  # fighters that attack at one time
    blasters: int  # blasters that work at one time
    guards: int  # fighters that stay at home, of a full standard army
    gang_reach: int  # steps from which a fighter joins a comrade's fight
    recall_reach: int  # steps from which fighters come home when the goal is hit
    runs_past: bool  # whether his men pass an enemy who is not in their way


LEVELS = {
    "recruit": Level(
        "slow, attacks in twos",
        keys_per_second=1.5,
        raiders=2,
        blasters=1,
        guards=1,
        gang_reach=2,
        recall_reach=10,
        runs_past=False,
    ),
    "sergeant": Level(
        "steady, fights all he meets",
        keys_per_second=3,
        raiders=4,
        blasters=2,
        guards=2,
        gang_reach=4,
        recall_reach=40,
        runs_past=False,
    ),
    "general": Level(
        "quick, and goes for the goal",
        keys_per_second=5,
        raiders=25,
        blasters=25,
        guards=2,
        gang_reach=6,
        recall_reach=80,
        runs_past=True,
    ),
}
