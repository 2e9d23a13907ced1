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
        verdict = "MISSED" * self.is_missed + ": it fell behind" * self.fell_behind
        return f"  {self.name:52} {value:>8} {self.unit:10} {target:16} {verdict}".rstrip()


def yardstick_ms():
    """The time of a fixed loop, as a shared machine's speed can change from second to second."""
    began = time.thread_time()
    sum(i * i for i in range(20_000))
    return 5000 * (time.thread_time() - began)  # as for 100,000


def in_yardsticks(name, seconds, at_most, yardstick=None):
    """The targets were set in seconds, for a host whose yardstick is 5 ms."""
    ms = 1000 * seconds
    return Figure(
        f"{name} ({ms:,.0f} ms)", ms / (yardstick or yardstick_ms()), "yardsticks", at_most
    )


def login_figure(logins, yardstick=None):
    return in_yardsticks("login, 99th percentile", percentile(logins, 0.99), 50, yardstick)


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1]


def p99_ms(seconds):
    return 1000 * percentile(seconds, 0.99)
