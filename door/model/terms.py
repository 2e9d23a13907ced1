"""What two players must agree on before they play."""

from dataclasses import dataclass, field

from door.model import shipped
from engine.objects import Army

PACES = {"classic": 1.0, "fast": 0.5, "blitz": 0.25}  # the length of a turn, against classic


@dataclass(frozen=True)
class Terms:
    army: Army
    army_name: str = field(compare=False)
    pace: str = "classic"
    is_typed: bool = False  # only the orders of 1985: no groups, tasks or mouse

    @classmethod
    def shipped(cls, name: str = shipped.STANDARD, pace: str = "classic") -> "Terms":
        return cls(shipped.armies()[name], name, pace)

    @classmethod
    def labelled(cls, army: Army, label: str, pace: str, is_typed: bool = False) -> "Terms":
        """From what was stored, which has the `army_label` in place of the army's name."""
        return cls(army, label.removeprefix("custom (").removesuffix(")"), pace, is_typed)

    @property
    def army_label(self) -> str:
        """An upload cannot pass for a shipped army by taking its name."""
        for name, army in shipped.armies().items():
            if army == self.army:
                return name
        return f"custom ({self.army_name})"

    @property
    def is_shipped(self) -> bool:
        return self.army in shipped.armies().values()

    @property
    def is_standard(self) -> bool:
        return self.army == shipped.armies()[shipped.STANDARD]

    def __str__(self) -> str:
        text = f"{self.army_label} army, {self.pace} pace"
        return f"{text}, typed orders only" if self.is_typed else text
