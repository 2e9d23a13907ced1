"""What sets the three opponents apart. Times are in rounds, and distances in steps."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Level:
    blurb: str
    keys_per_second: float
    wait: int  # before the attack sets out
    extra_wait: int  # that his seed may add to the wait
    reaction: int  # that a man stands idle before he is sent on
    foresight: int  # moves in one order
    depth_bias: int  # that a searcher will go out of his way for fog one row deeper
    raiders: float  # the share of the fighters that attacks at one time
    blasters: float  # the share of the blasters that works at one time
    guards: float  # the share of the fighters that stays by the goal
    recall_reach: int  # from which fighters come home to defend the goal
    gang_reach: int  # from which a fighter joins a comrade's fight
    garrisons: float  # the share of his games that he begins with his army packed round the goal
    ambushes: float  # the share in which he hides until the enemy has come in, and then races
    timidity: float  # the share of his games in which an enemy in his half halts his attack
    weighs_odds: bool  # whether his men shun cells that two enemies cover, and shoot guards first
    is_patient: bool  # whether they keep together, fall back from even fights, and plan an assault
    runs_past: bool  # whether his men ignore an enemy who is not in their way

    @property
    def key_bank(self) -> int:
        """The most keys that he saves up: enough for his longest order, such as `Afa12lbj10j `."""
        return 3 * self.foresight + 6


LEVELS = {
    "recruit": Level(
        "slow, sends a few at a time",
        keys_per_second=1.5,
        wait=110,
        extra_wait=12,
        reaction=14,
        foresight=2,
        depth_bias=0,
        raiders=0.4,
        blasters=0.5,
        guards=0.12,
        recall_reach=10,
        gang_reach=1,
        garrisons=0,
        ambushes=0,
        timidity=1,
        weighs_odds=False,
        is_patient=False,
        runs_past=False,
    ),
    "sergeant": Level(
        "steady, fights all he meets",
        keys_per_second=3,
        wait=35,
        extra_wait=20,
        reaction=3,
        foresight=3,
        depth_bias=0,
        raiders=0.5,
        blasters=1,
        guards=0.25,
        recall_reach=30,
        gang_reach=4,
        garrisons=0.8,
        ambushes=0.15,
        timidity=0.5,
        weighs_odds=True,
        is_patient=False,
        runs_past=False,
    ),
    "general": Level(
        "quick, and fights in numbers",
        keys_per_second=5,
        wait=0,
        extra_wait=40,
        reaction=0,
        foresight=5,
        depth_bias=3,
        raiders=1,
        blasters=1,
        guards=0.45,
        recall_reach=0,
        gang_reach=8,
        garrisons=0.85,
        ambushes=0.15,
        timidity=0,
        weighs_odds=True,
        is_patient=True,
        runs_past=True,
    ),
}
