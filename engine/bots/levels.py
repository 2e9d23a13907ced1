"""What sets the three opponents apart."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Level:
    blurb: str
    keys_per_second: float


LEVELS = {
    "recruit": Level("slow and straightforward", 1.5),
    "sergeant": Level("blasts, and keeps a guard", 3),
    "general": Level("quick, and hunts in packs", 5),
}
