"""How busy the event loop is, and what is given up as it gets busier."""

from collections.abc import Callable
from enum import Enum

SAMPLE_SECONDS = 0.25
_WEIGHT = 0.25  # of each sample, so that a change shows in about a second
_HYSTERESIS = 0.05


class Shed(float, Enum):
    """Each with the share of the time that the loop must be busy for. The least missed go first."""

    FAST_CLOCKS = 0.5
    WATCHERS_FRAMES = 0.55
    EXHIBITIONS = 0.6
    SIDE_GAMES = 0.65


class Load:
    def __init__(self) -> None:
        self.busy = 0.0
        self.turns_a_second = 0.0
        self.turns = 0  # since the last sample
        self.shed: set[Shed] = set()
        self.readers: list[Callable[[], None]] = []  # called after each sample

    def note(self, busy: float) -> None:
        """Take a sample: the share of the last `SAMPLE_SECONDS` in which the loop did not wait."""
        self.busy += _WEIGHT * (busy - self.busy)
        self.turns_a_second += _WEIGHT * (self.turns / SAMPLE_SECONDS - self.turns_a_second)
        self.turns = 0
        self.shed = {
            each for each in Shed if self.busy > each.value - _HYSTERESIS * (each in self.shed)
        }
        for reader in self.readers:
            reader()
