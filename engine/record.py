"""The game record, and its strict reader. A record must replay to the same game for ever."""

import json
from dataclasses import dataclass
from typing import Any

from engine.errors import Unreadable
from engine.game import Game
from engine.objects import Army, read_army
from engine.setups import read_picture
from engine.view import Result

FORMAT = "wardoor-game"
VERSION = 1


@dataclass(frozen=True)
class Ending:
    """An end that the board does not show, such as a resignation."""

    result: Result
    how: str


@dataclass(frozen=True)
class Record:
    army: Army
    pictures: tuple[str, str]
    seed: int
    turns: int = 0
    orders: tuple[tuple[int, str], ...] = ()
    ending: Ending | None = None

    def new_game(self) -> Game:
        first, second = (read_picture(self.army, picture)[0] for picture in self.pictures)
        return Game((first, second), self.seed)

    def as_json(self) -> dict[str, Any]:
        ending = self.ending and {"result": self.ending.result, "how": self.ending.how}
        return {
            "format": FORMAT,
            "version": VERSION,
            "objects": self.army.text,
            "setups": list(self.pictures),
            "seed": self.seed,
            "turns": self.turns,
            "orders": self.orders,
            **({"ending": ending} if ending else {}),
        }


def read_record(data: str | bytes) -> Record:
    """Read a record from its JSON text, or raise `Unreadable`."""
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"the record is not JSON: {error}") from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise Unreadable(f'this is not a game record: its "format" must be "{FORMAT}"')
    if (version := _field(fields, "version", int, "a whole number")) != VERSION:
        raise Unreadable(f"the record has version {version}; this release reads version {VERSION}")
    objects = _field(fields, "objects", str, "the text of an object file")
    try:
        army = read_army(objects)
    except Unreadable as error:
        raise Unreadable(f'the record\'s "objects": {error}') from None
    pictures = _field(fields, "setups", list, "two pictures")
    if [type(picture) for picture in pictures] != [str, str]:
        raise Unreadable('the record\'s "setups" must be two pictures')
    if (turns := _field(fields, "turns", int, "a whole number")) < 0:
        raise Unreadable('the record\'s "turns" must not be negative')
    return Record(
        army=army,
        pictures=(pictures[0], pictures[1]),
        seed=_field(fields, "seed", int, "a whole number"),
        turns=turns,
        orders=_read_orders(_field(fields, "orders", list, "a list")),
        ending=_read_ending(fields.get("ending")),
    )


def _field(fields: dict[str, Any], name: str, kind: type, expected: str) -> Any:
    if type(fields.get(name)) is not kind:
        raise Unreadable(f'the record\'s "{name}" must be {expected}')
    return fields[name]


def _read_orders(entries: list[Any]) -> tuple[tuple[int, str], ...]:
    for number, entry in enumerate(entries, 1):
        is_pair = type(entry) is list and len(entry) == 2
        if not (is_pair and type(entry[0]) is int and type(entry[1]) is str and entry[0] > 0):
            raise Unreadable(f'the record\'s order {number} must be [turn, "order"], from turn 1')
    return tuple(map(tuple, entries))


def _read_ending(ending: Any) -> Ending | None:
    if ending is None:
        return None
    if isinstance(ending, dict) and isinstance(ending.get("how"), str):
        result = ending.get("result")
        if result == "draw" or (type(result) is int and result in (0, 1)):
            return Ending(result, ending["how"])
    raise Unreadable('the record\'s "ending" must have a "result" (0, 1 or "draw") and a "how"')
