"""What sets the three opponents apart. Times are in rounds, and distances in steps."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Level:
    blurb: str
    keys_per_second: float
    muster: int  # before the attack sets out
    reaction: int  # that a man stands idle before he is sent on
    foresight: int  # moves in one order
    raiders: float  # the share of the fighters that attacks at one time
    blasters: float  # the share of the blasters that works at one time
    guards: float  # the share of the fighters that stays by the goal
    gang_reach: int  # from which a fighter joins a comrade's fight
    recall_reach: int  # from which fighters come home when the goal is hit
    runs_past: bool  # whether his men ignore an enemy who is not in their way


LEVELS = {
    "recruit": Level(
        "slow, sends a few at a time",
        keys_per_second=1.5,
        muster=30,
        reaction=6,
        foresight=2,
        raiders=0.3,
        blasters=0.5,
        guards=0.12,
        gang_reach=2,
        recall_reach=10,
        runs_past=False,
    ),
    "sergeant": Level(
        "steady, fights all he meets",
        keys_per_second=3,
        muster=15,
        reaction=2,
        foresight=3,
        raiders=0.5,
        blasters=1,
        guards=0.25,
        gang_reach=4,
        recall_reach=30,
        runs_past=False,
    ),
    "general": Level(
        "quick, and goes for the goal",
        keys_per_second=5,
        muster=0,
        reaction=0,
        foresight=5,
        raiders=1,
        blasters=1,
        guards=0.34,
        gang_reach=6,
        recall_reach=50,
        runs_past=True,
    ),
}
