"""The API's messages: reading a program's, and writing the server's."""

import json
from typing import Any, NamedTuple

from door.base.errors import Full, Refused
from door.model.terms import Terms
from engine.board import COLS, ROWS
from engine.errors import Unreadable
from engine.in_sight import rows_in_sight
from engine.narration import blows
from engine.objects import Kind
from engine.orders import spell
from engine.tasks import Instruction
from engine.text import clean
from engine.view import FOG, View

VERSION = 1
MAX_LINE = 16_384
Message = dict[str, Any]

# For each type of request, its fields and their types. A name that ends in ? may be left out.
REQUESTS: dict[str, dict[str, type]] = {
    "who": {},
    "challenge": {"name": str, "line?": str, "army?": str, "pace?": str, "orders?": str},
    "raid": {"fort": int, "pace?": str},
    "withdraw": {},
    "accept": {"name?": str},
    "decline": {"name?": str},
    "setup": {"picture?": str, "name?": str, "seed?": int},
    "order": {"order": str, "row?": int, "col?": int},
    "done": {"turn": int},
    "talk": {"text": str},
    "pause": {},
    "draw": {},
    "resign": {},
    "claim": {},
    "adjourn": {},
    "resume": {"game?": int, "code?": str},
    "join": {"event": str, "code?": str},
    "sit_out": {},
}
_IN_ANY_REQUEST = ("type", "id", "version")
_KIND_FIELDS = (
    *("shown", "life", "view", "min", "max", "blasts", "fights", "moves", "transparent"),
    *("always_visible", "x_ray", "takes_orders"),
)
_MAX_IGNORED = 20
_EXPLORED = bytes(ord("0") if code == FOG else ord("1") for code in range(256))


class ApiRequest(NamedTuple):
    type: str
    fields: dict[str, Any]


def read_line(line: bytes) -> Message:
    if len(line) > MAX_LINE:
        raise Unreadable(f"a line has at most {MAX_LINE:,} bytes")
    try:
        message = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"the line is not JSON: {error}") from None
    if not isinstance(message, dict):
        raise Unreadable("a line must be one JSON object")
    return message


def read_request(message: Message) -> ApiRequest:
    if message.get("version", VERSION) != VERSION:
        raise Unreadable(f"this server speaks version {VERSION}")
    kind = message.get("type")
    if not isinstance(kind, str) or kind not in REQUESTS:
        raise Unreadable(f'"type" must be one of: {", ".join(REQUESTS)}')
    fields: dict[str, Any] = {}
    for spec, expected in REQUESTS[kind].items():
        name = spec.removesuffix("?")
        value = message.get(name)
        if expected is int and type(value) is int:
            fields[name] = value
        elif expected is str and type(value) is str:
            fields[name] = value.encode(errors="replace").decode()  # JSON has half characters
        elif value is not None or name == spec:
            wanted = "a string" if expected is str else "a whole number"
            raise Unreadable(f'{kind} needs "{name}", {wanted}')
    return ApiRequest(kind, fields)


def with_place(instruction: Instruction, row: int = -1, col: int = -1) -> Instruction:
    if not instruction.needs_place:
        return instruction
    if not (0 <= row < ROWS and 0 <= col < COLS):
        raise Refused(f'g and p need "row", from 0 to {ROWS - 1}, and "col", to {COLS - 1}')
    return instruction.to(row * COLS + col)


def encode(message: Message) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode()


def ok_message(request: Message, more: Message | None) -> Message:
    return {"type": "ok", "request": request["type"], **(more or {}), **_echo(request)}


def error_message(request: Message, error: Exception) -> Message:
    retry = {"retry_seconds": error.retry_seconds} if isinstance(error, Full) else {}
    return {"type": "error", "message": str(error), **retry, **_echo(request)}


def _echo(request: Message) -> Message:
    """Its id, and the fields that its type does not have, which are most likely misspelt."""
    echo = {"id": request["id"]} if type(request.get("id")) in (int, str) else {}
    kind = request.get("type")
    if isinstance(kind, str) and kind in REQUESTS:
        known = {*_IN_ANY_REQUEST, *(spec.removesuffix("?") for spec in REQUESTS[kind])}
        if unknown := [name for name in request if name not in known]:
            echo["ignored"] = [clean(name, 40) for name in unknown[:_MAX_IGNORED]]
    return echo


def hello_message(name: str, line: str, code: str | None, orders_a_second: float) -> Message:
    return {
        "type": "hello",
        "version": VERSION,
        "name": name,
        "line": line,
        "code": code,
        "orders_a_second": orders_a_second,
    }


def terms_fields(terms: Terms) -> Message:
    orders = "typed" if terms.is_typed else "any"
    return {
        "army": terms.army_label,
        "pace": terms.pace,
        "orders": orders,
        "objects": terms.army.text,
        "kinds": [_kind_fields(kind) for kind in terms.army.kinds],
    }


def _kind_fields(kind: Kind) -> Message:
    renamed = {"man": kind.char, "goal": kind.is_goal, "wall": kind.is_wall}
    return renamed | {name: getattr(kind, name) for name in _KIND_FIELDS}


def start_message(
    game: int, side: int, opponent: str, turn_seconds: float, terms: Terms
) -> Message:
    return {
        "type": "start",
        "game": game,
        "side": side,
        "opponent": opponent,
        "turn_seconds": turn_seconds,
        **terms_fields(terms),
    }


def view_message(view: View, before: View | None) -> Message:
    """`before` is the last view that was sent, since which the events have happened."""
    found = blows(before, view) if before else None
    explored = view.cells.translate(_EXPLORED).decode()
    return {
        "type": "view",
        "turn": view.turn,
        "side": view.side,
        "board": view.rows,
        "explored": [explored[at : at + COLS] for at in range(0, len(explored), COLS)],
        "in_sight": rows_in_sight(view),
        "enemies": [[*divmod(cell, COLS), char] for cell, char in view.enemies],
        "men": [
            {
                "man": man.kind.char,
                "row": man.cell // COLS,
                "col": man.cell % COLS,
                "life": man.life,
                "orders": spell(man.program),
            }
            for man in view.men
        ],
        "wounded": [[*divmod(cell, COLS), life] for cell, life in view.wounded_copies],
        "stats": {"mine": view.mine.as_json(), "theirs": view.theirs.as_json()},
        "events": [happening.text for happening in found.happenings] if found else [],
    }
