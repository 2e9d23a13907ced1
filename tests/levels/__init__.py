"""Whether thinking beats the recipe, measured by playing. It takes minutes, so pytest does not."""

from typing import NamedTuple


class Figure(NamedTuple):
    """What was measured, and its target. With neither bound it is only for information."""

    what: str
    value: float
    at_least: float | None = None
    at_most: float | None = None

    @property
    def is_met(self):
        is_low = self.at_least is not None and self.value < self.at_least
        return not is_low and (self.at_most is None or self.value <= self.at_most)

    def __str__(self):
        bounds = {"at least": self.at_least, "at most": self.at_most}
        target = " and ".join(f"{name} {it:g}" for name, it in bounds.items() if it is not None)
        verdict = "" if self.is_met else "MISSED"
        return f"{self.what:64} {self.value:6g}  {target:14} {verdict}".rstrip()
