"""What a part of the benchmark reports."""

import math
import time
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None
    fell_behind: bool = False  # so the figure is of less work than was asked for

    @property
    def is_missed(self):
        too_high = self.at_most is not None and self.value > self.at_most
        too_low = self.at_least is not None and self.value < self.at_least
        return too_high or too_low or self.fell_behind

    def __str__(self):
        target = ""
        if self.at_most is not None:
            target = f"at most {self.at_most:,}"
        elif self.at_least is not None:
            target = f"at least {self.at_least:,}"
        value = f"{self.value:,.0f}" if abs(self.value) >= 100 else f"{self.value:.3g}"
        verdict = (
            "MISSED: it fell behind" if self.fell_behind else "MISSED" if self.is_missed else ""
        )
        return f"  {self.name:52} {value:>8} {self.unit:10} {target:16} {verdict}".rstrip()


def yardstick_ms():
    """The time of a fixed loop, as a shared machine's speed can change from second to second."""
    began = time.thread_time()
    sum(i * i for i in range(20_000))
    return 5000 * (time.thread_time() - began)  # as for 100,000


def in_yardsticks(name, seconds, at_most):
    """For work that has no floor. The targets were set in seconds, with a yardstick of 5 ms."""
    ms = 1000 * seconds
    return Figure(f"{name} ({ms:,.0f} ms)", ms / yardstick_ms(), "yardsticks", at_most)


def login_figures(logins, floor_logins):
    for name, share in (("median", 0.5), ("99th percentile", 0.99)):
        ours, floor = percentile(logins, share), percentile(floor_logins, share)
        name = f"login against the floor's, {name} ({1000 * ours:.0f} ms)"
        yield Figure(name, ours / floor, "times", 2)


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1]


def p99_ms(seconds):
    return 1000 * percentile(seconds, 0.99)
